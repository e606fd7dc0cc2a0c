const RELOAD_GAP_MS = 20_000;

/**
 * Loads code on demand. A release removes the old files, so if that fails the page reloads, once.
 * Nothing calls this during play, and a reload comes back to the same screen.
 */
export async function loadCode<T>(load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (error) {
    const justReloaded = performance.now() < RELOAD_GAP_MS && wasReloaded();
    if (justReloaded || !navigator.onLine) throw error;
    location.reload();
    return new Promise(() => {});
  }
}

function wasReloaded(): boolean {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return entry?.type === "reload";
}
