import type { JSX } from "preact";
import { Face } from "../../art/Face";
import { Spoon } from "../../art/Spoon";
import type { GetReplayResponse } from "../../generated/spoons/game/v1/replay_pb";
import { t } from "../../language/screens";
import type { Frame } from "../../match/replay";
import { Lives, times } from "../../table/Seat";
import { FaceUp, howItWent } from "../../table/Showdown";

interface Props {
  replay: GetReplayResponse;
  frame: Frame;
  seats: { name: string; bot: boolean }[];
  ending: string | false;
}

/** One row for each seat, so that cards travel down the screen. */
export function Hands({ replay, frame, seats, ending }: Props): JSX.Element {
  const { deal, result, spoonsLeft } = frame;
  const grabs = deal.result?.grabs ?? [];
  return (
    <section
      id="replay"
      class="felt stack"
      data-deal={frame.number}
      data-over={Boolean(ending) || undefined}
    >
      <div class="replay-title">
        <h2>{ending || t.table.deal(frame.number)}</h2>
        <span role="img" aria-label={t.replay.spoons(spoonsLeft)}>
          {times(spoonsLeft, (spoon) => (
            <Spoon key={spoon} />
          ))}
        </span>
      </div>
      <ol class="showdown" data-crowd={seats.length > 5 || undefined}>
        {frame.seats.map(({ lives, hand, pile, hasSpoon, barred, stoodIn }, seat) => {
          const order = grabs.findIndex((grab) => grab.seat === seat);
          const lost = result?.loser === seat;
          let note = seat === deal.dealer ? t.table.dealer : pile ? t.table.pile(pile) : "";
          if (!hand.length) note = t.table.out;
          else if (lost) note = t.deal.noSpoon;
          else if (hasSpoon)
            note = order < 0 ? "" : howItWent(grabs[order], order, deal.result?.lagMs ?? 0);
          else if (barred) note = t.replay.tooEarly;
          if (stoodIn) note = [t.party.standIn, note].filter(Boolean).join(" · ");
          return (
            <li
              key={seat}
              data-lives={lives}
              data-stand-in={stoodIn || undefined}
              data-lost={lost || undefined}
              data-four={(hasSpoon && grabs[order]?.fourOfAKind) || undefined}
            >
              <Face seat={seat} bot={seats[seat]?.bot} />
              {hasSpoon && <Spoon />}
              <FaceUp
                name={seats[seat]?.name ?? ""}
                lives={<Lives left={lives} of={replay.startingLives} />}
                note={note}
                cards={hand}
              />
            </li>
          );
        })}
      </ol>
    </section>
  );
}
