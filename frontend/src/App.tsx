import type { JSX } from "preact";
import { token } from "./identity/token";
import { starting } from "./match/starting";
import type { ScreenName } from "./platform/address";
import { route, type ScreenProps } from "./platform/router";
import { Home } from "./screens/home/Home";
import { onDemand } from "./widgets/on-demand";

const loadMatch = async () => (await import("./screens/match/Match")).Match;
// Fetched while the server is starting the match, so that nobody waits for it.
starting.subscribe((state) => state === "waiting" && void loadMatch().catch(() => {}));

const BrokenLink = onDemand(async () => (await import("./screens/BrokenLink")).BrokenLink);

const SCREENS: Record<ScreenName, (props: ScreenProps) => JSX.Element> = {
  match: onDemand(loadMatch),
  menu: onDemand(async () => (await import("./screens/home/Menu")).Menu),
  daily: onDemand(async () => (await import("./screens/home/DailyLink")).DailyLink),
  learn: onDemand(async () => (await import("./screens/Learn")).Learn),
  leaderboard: onDemand(async () => (await import("./screens/board/Leaderboard")).Leaderboard),
  friend: onDemand(async () => (await import("./screens/board/Friend")).Friend),
  table: onDemand(async () => (await import("./screens/party/TableForFriends")).TableForFriends),
  club: onDemand(async () => (await import("./screens/club/Club")).Club),
  players: onDemand(async () => (await import("./screens/Players")).Players),
  replay: onDemand(async () => (await import("./screens/replay/Replay")).Replay),
  challenge: onDemand(async () => (await import("./screens/Challenge")).Challenge),
  stats: onDemand(async () => (await import("./screens/stats/Stats")).Stats),
  player: onDemand(async () => (await import("./screens/stats/PlayerRecord")).PlayerRecord),
  drill: onDemand(async () => (await import("./screens/Drill")).Drill),
  archive: onDemand(async () => (await import("./screens/Archive")).Archive),
  settings: onDemand(async () => (await import("./screens/Settings")).Settings),
  privacy: onDemand(async () => (await import("./screens/Privacy")).Privacy),
  help: onDemand(async () => (await import("./screens/Help")).Help),
};

export function App(): JSX.Element {
  const { parts, fault } = route.value;
  if (fault) return <BrokenLink fault={fault} />;
  const [name, ...path] = parts;
  const Screen = name ? SCREENS[name as ScreenName] : Home;
  // A seat is one player's, so it is given up when another tab changes who is playing.
  const seat = name === "match" ? path[0] + token() : name === "table" && token();
  return <Screen key={`${name} ${seat}`} path={path} />;
}
