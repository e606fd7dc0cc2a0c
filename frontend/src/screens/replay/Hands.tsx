import type { JSX } from "preact";
import type { Mood } from "../../art/Expression";
import { Face, type Look } from "../../art/Face";
import { Spoon } from "../../art/Spoon";
import type { GetReplayResponse } from "../../generated/spoons/game/v1/replay_pb";
import { Game } from "../../generated/spoons/game/v1/table_pb";
import { t } from "../../language/screens";
import type { Frame } from "../../match/finished/replay";
import { gameNameOf } from "../../match/games";
import { dealerOf } from "../../match/table-state";
import { times } from "../../platform/lists";
import { FaceUp, howItWent } from "../../table/Showdown";
import { wordsOf } from "../../table/speech";
import { Lives } from "../../widgets/figures/Lives";

interface Props {
  replay: GetReplayResponse;
  frame: Frame;
  seats: (Look & { name: string })[];
  ending: string | false;
}

/** One row for each seat, so that cards travel down the screen. */
export function Hands({ replay, frame, seats, ending }: Props): JSX.Element {
  const { deal, result, spoonsLeft } = frame;
  const grabs = deal.result?.grabs ?? [];
  const isPig = replay.game === Game.PIG;
  return (
    <section
      id="replay"
      class="felt stack"
      data-deal={frame.number}
      data-over={Boolean(ending) || undefined}
    >
      <div class="replay-title">
        <h2>{ending || t.table.deal(frame.number)}</h2>
        {!isPig && (
          <span role="img" aria-label={t.replay.spoons(spoonsLeft)}>
            {times(spoonsLeft, (spoon) => (
              <Spoon key={spoon} />
            ))}
          </span>
        )}
      </div>
      <ol
        class="showdown"
        style={{ "--cards": deal.noStock ? 4 : 5 }}
        data-game={gameNameOf(replay.game)}
        data-crowd={seats.length > 5 || undefined}
      >
        {frame.seats.map(({ lives, hand, pile, hasSpoon, barred, stoodIn }, seat) => {
          const order = grabs.findIndex((grab) => grab.seat === seat);
          const grab = grabs[order];
          const lost = result?.loser === seat;
          let note = seat === dealerOf(deal) ? t.table.dealer : pile ? t.table.pile(pile) : "";
          if (!hand.length) note = t.table.out;
          else if (lost) note = wordsOf(replay).tooLate;
          else if (hasSpoon) note = grab ? howItWent(grab, order, deal.result?.lagMs ?? 0) : "";
          else if (barred) note = t.replay.tooEarly;
          if (stoodIn) note = [t.party.standIn, note].filter(Boolean).join(" · ");
          let mood: Mood = frame.seats.some((one) => one.hasSpoon) ? "startled" : "calm";
          if (!lives) mood = "out";
          else if (lost) mood = "hurt";
          else if (hasSpoon) mood = "smug";
          return (
            <li
              key={seat}
              data-lives={lives}
              data-stand-in={stoodIn || undefined}
              data-lost={lost || undefined}
              data-four={(hasSpoon && grab?.fourOfAKind) || undefined}
            >
              <Face seat={seat} {...seats[seat]} mood={mood} touchesNose={isPig && hasSpoon} />
              {hasSpoon && !isPig && <Spoon />}
              <FaceUp
                name={seats[seat]?.name ?? ""}
                lives={<Lives left={lives} terms={replay} />}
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
