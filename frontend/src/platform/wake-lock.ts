import { useLayoutEffect } from "preact/hooks";

/** A browser lets go whenever the page is hidden, and iOS may grant the lock only after a tap. */
const CHANCES = ["visibilitychange", "pointerup", "click"];

/** Keeps the screen on while `wanted`. Plain HTTP has no wake lock, and then this does nothing. */
export function useWakeLock(wanted: boolean): void {
  useLayoutEffect(() => (wanted && "wakeLock" in navigator ? holdWakeLock() : undefined), [wanted]);
}

/** Returns the function that lets go. */
export function holdWakeLock(): () => void {
  let held: WakeLockSentinel | undefined;
  let [asking, wanted] = [false, true];
  const take = async (): Promise<void> => {
    if (document.hidden || asking || (held && !held.released)) return;
    asking = true;
    held = await navigator.wakeLock.request("screen").catch(() => undefined);
    asking = false;
    if (!wanted) await held?.release();
  };
  void take();
  for (const chance of CHANCES) document.addEventListener(chance, take);
  return () => {
    for (const chance of CHANCES) document.removeEventListener(chance, take);
    wanted = false;
    void held?.release();
  };
}
