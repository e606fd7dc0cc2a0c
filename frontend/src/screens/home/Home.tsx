/** The first screen. What it has no room for is on the menu. */

import type { JSX } from "preact";
import { scores } from "../../api/scores";
import type { Me } from "../../api/shapes";
import { Emblem } from "../../art/Emblem";
import { Icon } from "../../art/Icon";
import { Wordmark } from "../../art/Wordmark";
import { Attempt } from "../../generated/spoons/game/v1/game_pb";
import { t } from "../../language";
import { familiarNameOf } from "../../language/player-names";
import { useLoaded } from "../../loading/loading";
import { useToday } from "../../match/today";
import { storageBlocked } from "../../platform/storage";
import { verbatim } from "../../platform/translatable";
import { DeletionNews } from "../../widgets/DeletionNews";
import { Heading } from "../../widgets/Heading";
import {
  DailyResultLink,
  DailyStarter,
  NewGameButton,
  NewTableButton,
  NextDaily,
  PigButton,
  SpeedChoice,
  StartFault,
  WhoPlays,
} from "../../widgets/Starters";
import { Trouble } from "../../widgets/Waiting";
import { addressOf } from "../club/address";
import { NewTournament } from "../tournament/NewTournament";
import { Reminders, useReminders } from "./reminders";
import "./home.css";

/** Of the screen's eleven controls, nine are always there. */
const SPARE_CONTROLS = 2;

export function Home(): JSX.Element {
  const today = useToday().value;
  const me = useLoaded(scores.me, today?.day).value;
  const spent = today?.attempt === Attempt.SPENT;
  const reminders = useReminders(today, me);
  // The spare controls go to today's result, then to reminders, and then to the boards.
  const room = SPARE_CONTROLS - Number(spent);
  const shown = reminders.slice(0, room);
  const [boards, unshown] = [room - shown.length, reminders.length - shown.length];
  const lead = shown.find((one) => one.leads);
  const clubs = me?.clubs ?? [];
  return (
    <main id="table" class="felt home" data-phase="idle">
      <div class="home-body">
        <Emblem
          name={
            <>
              <Heading text="Spoons" unseen />
              <Wordmark />
            </>
          }
        />
        <div class="stack starters">
          <DeletionNews />
          <Reminders list={shown} lead={lead} />
          <div class="row daily">
            {spent && <DailyResultLink today={today} />}
            <DailyStarter today={today} primary={!lead && !spent} />
            <WhoPlays player={me && familiarNameOf(me)} action="players" />
          </div>
          <div class="row practice">
            <NewGameButton primary={!lead && spent} />
            <PigButton />
            <SpeedChoice />
          </div>
          <StartFault />
          <Trouble />
          {storageBlocked.value && <p class="notice">{t.storageBlocked}</p>}
          <div class="dock">
            <NewTableButton icon="people" label={t.party.playWithFriends} />
            <a data-action="enter-code" href="#/table">
              <Icon name="code" />
              {t.party.haveCode}
            </a>
            <NewTournament icon="podium" />
            {boards > 0 &&
              (spent && !clubs.length ? (
                <a data-action="leaderboard" href="#/leaderboard">
                  <Icon name="trophy" />
                  {t.board.title}
                </a>
              ) : (
                <ClubLink clubs={clubs} />
              ))}
          </div>
          <p class="until-next">{spent && <NextDaily today={today} />}</p>
        </div>
      </div>
      <div class="corners">
        {Boolean(me?.current_streak) && (
          <b id="streak">
            <Icon name="flame" />
            {t.start.streak(me?.current_streak ?? 0)}
          </b>
        )}
        {boards > 1 && (
          <a
            class="round"
            data-action="leaderboard"
            href="#/leaderboard"
            aria-label={t.board.title}
          >
            <Icon name="trophy" />
          </a>
        )}
        <a
          class="round"
          data-action="menu"
          data-count={unshown || undefined}
          href="#/menu"
          aria-label={unshown ? t.menu.waiting(unshown) : t.menu.title}
        >
          <Icon name="menu" />
        </a>
      </div>
    </main>
  );
}

function ClubLink({ clubs }: Pick<Me, "clubs">): JSX.Element {
  const only = clubs.length === 1 ? clubs[0] : undefined;
  return (
    <a data-action="clubs" href={only ? addressOf(only) : "#/club"}>
      <Icon name="flag" />
      <span>{only ? verbatim(only.name) : t.clubs.title}</span>
      <small>{only ? t.clubs.yours : t.clubs.about}</small>
    </a>
  );
}
