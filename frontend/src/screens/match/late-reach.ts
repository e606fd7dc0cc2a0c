import { useLayoutEffect } from "preact/hooks";
import type { Session } from "../../match/session/session";
import { isOnSpoons } from "./reach-guard";

/**
 * What appears as a deal ends covers the spoons. A reach that was already on its way still goes to
 * the server, so that the coach can tell a late one from none.
 */
export function useLateReach(session: Session): void {
  const awaited = session.awaitsLateReach;
  useLayoutEffect(() => {
    if (!awaited) return;
    const onKey = ({ key, repeat }: KeyboardEvent): unknown =>
      key === " " && !repeat && session.reachLate();
    const onPointer = (event: PointerEvent): unknown => isOnSpoons(event) && session.reachLate();
    addEventListener("keydown", onKey);
    addEventListener("pointerdown", onPointer);
    return () => {
      removeEventListener("keydown", onKey);
      removeEventListener("pointerdown", onPointer);
    };
  }, [awaited, session]);
}
