import type { JSX } from "preact";
import { BrokenHeart } from "../../art/Heart";
import { Icon } from "../../art/Icon";
import { Ending, Game, type Snapshot } from "../../generated/spoons/game/v1/table_pb";
import { t } from "../../language/screens";
import { times } from "../../platform/lists";
import "./lives.css";

const MOST_HEARTS = 3;

/** What a match was set up with. A replay has the same. */
export type Terms = Pick<Snapshot, "game" | "ending" | "startingLives">;

interface Props {
  left: number;
  terms: Terms;
  /** Whether the latest to go has only just gone. */
  justLost?: boolean;
}

/** Hearts that are left in Spoons, and in Pig a word that lost lives light up. */
export function Lives({ left, terms, justLost }: Props): JSX.Element | null {
  const { game, ending, startingLives: all } = terms;
  if (ending === Ending.BELL) return null;
  if (game === Game.PIG) {
    const letters = [...(t.pig.words[all - 1] ?? "")];
    const spoken = [letters.slice(0, all - left).join("-"), t.table.lives(left)];
    return (
      <span
        class="lives word"
        role="img"
        translate={false}
        data-letters={all}
        aria-label={spoken.filter(Boolean).join(", ")}
      >
        {letters.map((letter, at) => (
          <span key={at} data-spent={at < all - left || undefined}>
            {letter}
          </span>
        ))}
      </span>
    );
  }
  const breaking = justLost ? (all > MOST_HEARTS ? 0 : left) : undefined;
  return (
    <span class="lives" role="img" aria-label={t.table.lives(left)}>
      {times(all > MOST_HEARTS ? 1 : all, (life) => (
        <span key={life} data-spent={life >= left || undefined}>
          {life === breaking ? <BrokenHeart /> : <Icon name="life" />}
        </span>
      ))}
      {all > MOST_HEARTS && left}
    </span>
  );
}
