import type { JSX } from "preact";
import type { NamedResult } from "../../api/shapes";
import { nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { rival, rivalOf } from "../../players/rival";
import { SideBySide } from "../../widgets/figures/SideBySide";

/** A ranked try beside that of whoever sent the player to it, if anyone did. */
export function AgainstRival({ own }: { own: NamedResult }): JSX.Element | null {
  const id = rival.on(own.day ?? "");
  const sender = useLoaded(() => rivalOf(id), id).value;
  if (!sender || sender.player_id === own.player_id) return null;
  const theirs = sender.dailies.find(({ day }) => day === own.day);
  if (!theirs) return <p class="notice">{t.rival.notThatDay(nameOf(sender))}</p>;
  return <SideBySide results={[theirs, own]} me={own.player_id} />;
}
