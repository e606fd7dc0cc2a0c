/** Where the services are. An empty address means the page's own origin. */

interface Config {
  gameUrl: string;
  scoresUrl: string;
}

let loading: Promise<Config> | undefined;

export function config(): Promise<Config> {
  loading ??= fetch("config.json", { signal: AbortSignal.timeout(8000) })
    .then((response) => response.json() as Promise<Partial<Config>>)
    .then(({ gameUrl = "", scoresUrl = "" }) => ({
      gameUrl: gameUrl.replace(/\/+$/, ""),
      scoresUrl: scoresUrl.replace(/\/+$/, ""),
    }));
  loading.catch(() => {
    loading = undefined;
  });
  return loading;
}
