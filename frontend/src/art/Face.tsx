import type { JSX } from "preact";
import { BOTS } from "./bots";
import { Eyes, type Features, type Mood, Mouth } from "./Expression";
import { INK, PEOPLE, type Shape } from "./people";
import { Spoon } from "./Spoon";

/** From the top. Every head turns about it, so that a finger finds it in any mood. */
const NOSE = 41;
const TILTS: Partial<Record<Mood, number>> = { smug: -9, hurt: 8, out: 14 };
const OF_A_PERSON: Features = { apart: 7.3, eyesAt: 36, eyeSize: 1, mouthAt: 48.5 };

/** From West on. There is one more than there are characters, so twelve bots all differ. */
const BACKDROPS = ["#ffe3c2", "#d9d2ff", "#bfe8f2", "#8ad6a0"];

export interface Look {
  seat: number;
  bot?: boolean;
  /** The one that a person picked. With none, it goes by the seat. */
  face?: number;
}

interface Props extends Look {
  mood?: Mood;
  touchesNose?: boolean;
  holdsSpoon?: boolean;
}

/** Which of West, North and East a bot takes after, as the game service has it. */
export const characterOf = (seat: number): number => (seat + BOTS.length - 1) % BOTS.length;

const drawn = ([fill, path]: Shape): JSX.Element => <path key={path} fill={fill} d={path} />;

export function Face({ mood = "calm", touchesNose, holdsSpoon, ...look }: Props): JSX.Element {
  const { seat, bot, face = seat } = look;
  const animal = bot ? BOTS[characterOf(seat)] : undefined;
  const person = bot ? undefined : PEOPLE[face % PEOPLE.length];
  const expression = { mood, features: animal?.features ?? OF_A_PERSON };
  return (
    <svg
      class="face"
      viewBox="0 0 64 64"
      aria-hidden="true"
      data-face={bot ? undefined : face}
      data-mood={mood}
      data-nose={touchesNose || undefined}
    >
      <g>
        <circle
          cx="32"
          cy="32"
          r="32"
          fill={person?.backdrop ?? BACKDROPS[(seat + 3) % BACKDROPS.length]}
        />
        <g transform={`rotate(${TILTS[mood] ?? 0} 32 ${NOSE})`}>
          {(animal ?? person)?.behind?.map(drawn)}
          {person && <ellipse cx="32" cy="38" rx="18" ry="19" fill={person.skin} />}
          <Eyes {...expression} />
          {(animal ?? person)?.front.map(drawn)}
          {person && <ellipse cx="32" cy={NOSE} rx="3" ry="2.4" fill="#7a2e1259" />}
          <Mouth {...expression} />
        </g>
      </g>
      {touchesNose && <Finger at={NOSE} />}
      {holdsSpoon && (
        <g transform="translate(34 -2) rotate(16)">
          <Spoon />
        </g>
      )}
    </svg>
  );
}

/** The same on every face, in a colour that none of them has, so that no seat's is easier to miss. */
export function Finger({ at }: { at: number }): JSX.Element {
  return (
    <path
      d="M-4.5 1a4.5 4.5 0 0 1 9 0v11q4-3 7 0 5-2 6 3v9q0 10-12 10T-8 27l-5-8q2-6 8.5 0z"
      transform={`translate(32 ${at}) scale(-1 1) rotate(-66)`}
      fill="#ffd21f"
      stroke={INK}
      stroke-width="2.5"
      stroke-linejoin="round"
    />
  );
}
