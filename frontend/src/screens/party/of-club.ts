/** What a table does for its club. */

import { useLayoutEffect } from "preact/hooks";
import { clubs, orRefusal } from "../../api/clubs";
import { usePolled } from "../../loading/polling";
import { isHost, type Party } from "../../match/party/party";
import { nicknames } from "../../players/names";

/** Well within the three minutes for which an offer lasts. */
const RENEWAL_MS = 60_000;

/** Members go by their nicknames, and the host keeps the table on offer. */
export function useClubOf(party: Party): void {
  const table = party.table.value;
  const { code = "", clubId = "", people = [] } = table ?? {};
  const hosts = Boolean(table && isHost(table));
  const load = async () => {
    if (!clubId) return null;
    const found = await (hosts ? clubs.offerTable(clubId, code) : clubs.get(clubId)).catch(
      orRefusal,
    );
    return typeof found === "string" ? null : found;
  };
  const key = [clubId, hosts, ...people.map((one) => one.playerId)].join();
  const club = usePolled(load, key, RENEWAL_MS).value;
  useLayoutEffect(() => {
    if (!clubId || !club?.members) return;
    nicknames.value = club.members.map((one) => ({ ...one, name_generated: false }));
    party.onLeft = () => {
      // If this fails, the offer lapses.
      if (hosts) clubs.withdrawTable(clubId).catch(() => {});
      return `club/${club.code}`;
    };
  }, [club]);
  useLayoutEffect(
    () => () => {
      nicknames.value = [];
    },
    [],
  );
}
