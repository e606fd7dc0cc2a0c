import type { JSX } from "preact";
import { language } from "./language";
import { route } from "./platform/router";
import { useStore } from "./platform/store";
import { Home } from "./screens/Home";
import { Match } from "./screens/Match";
import { onDemand } from "./widgets/on-demand";

export interface ScreenProps {
  /** The parts of the address after the screen's name. */
  path: string[];
}

const SCREENS = new Map<string, (props: ScreenProps) => JSX.Element>([
  ["match", Match],
  ["learn", onDemand(async () => (await import("./screens/Learn")).Learn)],
  ["leaderboard", onDemand(async () => (await import("./screens/Leaderboard")).Leaderboard)],
  ["friend", onDemand(async () => (await import("./screens/Friend")).Friend)],
  [
    "table",
    onDemand(async () => (await import("./screens/party/TableForFriends")).TableForFriends),
  ],
  ["replay", onDemand(async () => (await import("./screens/replay/Replay")).Replay)],
  ["challenge", onDemand(async () => (await import("./screens/Challenge")).Challenge)],
  ["stats", onDemand(async () => (await import("./screens/Stats")).Stats)],
  ["archive", onDemand(async () => (await import("./screens/Archive")).Archive)],
  ["settings", onDemand(async () => (await import("./screens/Settings")).Settings)],
  ["help", onDemand(async () => (await import("./screens/Help")).Help)],
]);

export function App(): JSX.Element {
  useStore(language);
  const [name = "", ...path] = useStore(route);
  const Screen = SCREENS.get(name) ?? Home;
  return <Screen key={name === "match" ? path[0] : name} path={path} />;
}
