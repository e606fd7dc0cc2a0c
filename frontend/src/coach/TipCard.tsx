import type { JSX } from "preact";
import { Advice, FactKind } from "../generated/spoons/game/v1/coach_pb";
import { Game, type Snapshot } from "../generated/spoons/game/v1/table_pb";
import { coachTexts, factWords, TIPS } from "./words";
import "./coach.css";

/** A match's one tip. Among friends the drill is not offered, since it would leave the table. */
export function TipCard({
  table: { tip, game },
  offersDrill,
}: {
  table: Snapshot;
  offersDrill?: boolean;
}): JSX.Element | null {
  const name = tip && TIPS[tip.advice];
  if (!name) return null;
  const { tips, inDeal, drill } = coachTexts(game);
  const [title, advice] = tips[name];
  const example = tip.fact && factWords(tip.fact, game);
  const wasLate = tip.advice === Advice.WATCH_THE_SPOONS || tip.fact?.kind === FactKind.LATE;
  return (
    <section class="tip" data-advice={Advice[tip.advice].toLowerCase().replace(/_/g, "-")}>
      <h3>{title}</h3>
      <p>{advice}</p>
      {example && <p class="quiet">{inDeal(tip.deal, example)}</p>}
      {wasLate && offersDrill && game !== Game.PIG && (
        <a class="link" data-action="drill" href="#/drill">
          {`${drill.offer} · ${drill.length}`}
        </a>
      )}
    </section>
  );
}
