"""What libraries log that is no fault of the service's."""

import logging

from grpc._cython.cygrpc import ExecuteBatchError


def test_a_reply_that_cannot_be_sent_is_one_line_and_a_bug_keeps_its_traceback(caplog):
    for error in (ExecuteBatchError("Failed"), KeyError("bug")):
        logging.getLogger("grpc._cython.cygrpc").error("raised by a method", exc_info=error)
    shown = [(one.levelname, bool(one.exc_info)) for one in caplog.records]
    assert shown == [("WARNING", False), ("ERROR", True)]
