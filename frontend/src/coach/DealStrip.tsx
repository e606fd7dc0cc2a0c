import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import type { Snapshot } from "../generated/spoons/game/v1/table_pb";
import { t } from "../language/screens";
import { gameNameOf } from "../match/games";
import { markOf, markWords } from "../widgets/figures/Marks";
import { coachTexts, factWords } from "./words";
import "./coach.css";

/** A mark for each of the viewer's deals, which opens that deal's facts. */
export function DealStrip({
  table: { results, reviews, viewer, game },
}: {
  table: Snapshot;
}): JSX.Element {
  const [open, setOpen] = useState(0);
  const facts = reviews
    .find((review) => review.deal === open)
    ?.facts.flatMap((fact) => factWords(fact, game) ?? []);
  return (
    <>
      <fieldset class="deal-strip" aria-label={coachTexts().deals}>
        {results.map(({ loser, grabs, hands }, index) => {
          if (!hands.some((hand) => hand.seat === viewer)) return null;
          const deal = index + 1;
          const mark = markOf(
            loser !== viewer,
            grabs.some((grab) => grab.seat === viewer && grab.fourOfAKind),
            gameNameOf(game),
          );
          return (
            <button
              key={deal}
              type="button"
              data-review={deal}
              aria-label={`${t.table.deal(deal)}: ${markWords(mark, gameNameOf(game))}`}
              aria-expanded={open === deal}
              onClick={() => setOpen(open === deal ? 0 : deal)}
            >
              <span data-mark={mark}>
                <Icon name={mark} />
              </span>
            </button>
          );
        })}
      </fieldset>
      <div id="deal-facts" class={facts ? "deal-facts" : "unseen"} aria-live="polite">
        {facts && <h3>{t.table.deal(open)}</h3>}
        {facts?.map((words) => (
          <p key={words}>{words}</p>
        ))}
      </div>
    </>
  );
}
