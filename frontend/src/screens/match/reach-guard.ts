import { useLayoutEffect, useRef } from "preact/hooks";
import figures from "../../language/figures.json";
import { reachesUntil, useTimeLeft } from "../../platform/hooks";
import { useKeys } from "../../table/input";

/** For as long as a late reach counts as one, and then the time that a tap takes. */
const GUARD_MS = figures.lateReachSeconds * 1000 + 400;

/** In Pig, on the nose. */
export function isOnSpoons({ clientX: x, clientY: y }: MouseEvent): boolean {
  const box = document.querySelector('[data-action="grab"]')?.getBoundingClientRect();
  return Boolean(box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
}

/**
 * Keeps a reach from pressing whatever has just covered the spoons. `covered` is whether that has
 * happened to a player with no spoon, and is undefined until there is a table to see.
 */
export function useReachGuard(covered?: boolean): void {
  const before = useRef(covered);
  useKeys(useTimeLeft(reachesUntil.value) ? { space: () => {} } : {}, { overButtons: true });
  useLayoutEffect(() => {
    const hasJustHappened = covered && before.current === false;
    before.current = covered;
    if (!hasJustHappened) return;
    reachesUntil.value = performance.now() + GUARD_MS;
    // A finger that was already down as the spoons were covered is reaching too.
    let isReach = true;
    const onPointer = (event: PointerEvent): void => {
      isReach = performance.now() < reachesUntil.value && isOnSpoons(event);
    };
    const onClick = (event: MouseEvent): void => {
      if (!isReach || !event.detail) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("pointerdown", onPointer, true);
    addEventListener("click", onClick, true);
    return () => {
      removeEventListener("pointerdown", onPointer, true);
      removeEventListener("click", onClick, true);
      reachesUntil.value = 0;
    };
  }, [covered]);
}
