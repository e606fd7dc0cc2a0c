/** A match in a line, with one mark for each deal. */

import type { JSX } from "preact";
import type { Result } from "../../api/shapes";
import { Icon } from "../../art/Icon";
import { t } from "../../language/screens";
import "./figures.css";

const EMOJI = { star: "⭐", spoon: "🥄", broken: "💔" };

type Mark = keyof typeof EMOJI;

export function markOf(survived: boolean, fourOfAKind: boolean): Mark {
  return fourOfAKind ? "star" : survived ? "spoon" : "broken";
}

export function markWords(mark: Mark): string {
  return { star: t.deal.fourOfAKind, spoon: t.deal.gotSpoon, broken: t.deal.noSpoon }[mark];
}

function marksOf({ deals }: Result): Mark[] {
  return deals.map((deal) => markOf(deal.survived, deal.four_of_a_kind_grab));
}

export function marksAsText(result: Result): string {
  return marksOf(result)
    .map((mark) => EMOJI[mark])
    .join("");
}

/** Drawn, since not every device has the emoji. */
export function Marks({ result }: { result: Result }): JSX.Element {
  const marks = marksOf(result);
  return (
    <span class="marks" role="img" aria-label={marks.map(markWords).join(", ")}>
      {marks.map((mark, deal) => (
        <span key={deal} data-mark={mark} title={`${t.table.deal(deal + 1)}: ${markWords(mark)}`}>
          <Icon name={mark} />
        </span>
      ))}
    </span>
  );
}
