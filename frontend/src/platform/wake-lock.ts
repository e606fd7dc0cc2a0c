import { useEffect } from "preact/hooks";

/** Keeps the screen on while `wanted`. Plain HTTP has no wake lock, and then this does nothing. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (!wanted || !("wakeLock" in navigator)) return;
    const lock = navigator.wakeLock.request("screen").catch(() => undefined);
    return () => void lock.then((held) => held?.release());
  }, [wanted]);
}
