/** A match in a line, with one mark for each deal. */

import type { JSX } from "preact";
import type { Result } from "../../api/shapes";
import { Icon } from "../../art/Icon";
import { t } from "../../language/screens";
import type { GameName } from "../../match/games";
import "./figures.css";

const EMOJI = { star: "⭐", spoon: "🥄", nose: "👃", broken: "💔" };

type Mark = keyof typeof EMOJI;

export function markOf(survived: boolean, fourOfAKind: boolean, game: GameName): Mark {
  if (fourOfAKind) return "star";
  return survived ? (game === "pig" ? "nose" : "spoon") : "broken";
}

export function markWords(mark: Mark, game: GameName): string {
  if (mark === "star") return t.deal.fourOfAKind;
  return mark === "broken" ? t[game].tooLate : t[game].inTime;
}

export function marksOf({ deals, game }: Result): Mark[] {
  return deals.map((deal) => markOf(deal.survived, deal.four_of_a_kind_grab, game));
}

export function marksAsText(result: Result): string {
  return marksOf(result)
    .map((mark) => EMOJI[mark])
    .join("");
}

/** Drawn, since not every device has the emoji. */
export function Marks({ result }: { result: Result }): JSX.Element {
  const marks = marksOf(result);
  const wordsFor = (mark: Mark): string => markWords(mark, result.game);
  return (
    <span class="marks" role="img" aria-label={marks.map(wordsFor).join(", ")}>
      {marks.map((mark, deal) => (
        <span key={deal} data-mark={mark} title={`${t.table.deal(deal + 1)}: ${wordsFor(mark)}`}>
          <Icon name={mark} />
        </span>
      ))}
    </span>
  );
}
