"""How a signal stops Spoons: by unwinding the stack, so that each step's clean-up runs."""

import signal
import sys
from collections.abc import Callable
from types import FrameType

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def on_stop(action: Callable[[], object]) -> None:
    """Only the first signal counts, since `make` repeats one that the terminal has sent."""

    def handle(_: int, __: FrameType | None) -> None:
        for number in _SIGNALS:
            signal.signal(number, lambda *_: None)
        action()

    for number in _SIGNALS:
        under_nohup = number == signal.SIGHUP and signal.getsignal(number) == signal.SIG_IGN
        if not under_nohup:
            signal.signal(number, handle)


def exit_on_stop() -> None:
    on_stop(lambda: sys.exit(128 + signal.SIGINT))
