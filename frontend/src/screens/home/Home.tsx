import type { JSX } from "preact";
import { scores } from "../../api/scores";
import type { Me } from "../../api/shapes";
import { Emblem } from "../../art/Emblem";
import { Icon, type IconName } from "../../art/Icon";
import { Attempt } from "../../generated/spoons/game/v1/game_pb";
import { otherTokens } from "../../identity/players";
import { chooseLanguage, format, LANGUAGES, language, t } from "../../language";
import { familiarNameOf } from "../../language/player-names";
import { useLoaded } from "../../loading/loading";
import { lastTable } from "../../match/party/last-table";
import { useToday } from "../../match/today";
import { useUnfinished } from "../../match/unfinished";
import { hasPlayed } from "../../platform/settings";
import { storageBlocked } from "../../platform/storage";
import { verbatim } from "../../platform/translatable";
import { answersSeen } from "../../players/answers";
import { useAttempt } from "../../widgets/attempt";
import { DeletionNews } from "../../widgets/DeletionNews";
import { Heading } from "../../widgets/Heading";
import {
  DailyButton,
  NewGameRow,
  NewTableButton,
  PigButton,
  StartFault,
} from "../../widgets/Starters";
import { Trouble } from "../../widgets/Waiting";
import { addressOf } from "../club/address";
import { NewTournament } from "../tournament/NewTournament";
import { Resume } from "./Resume";
import "./home.css";

export function Home(): JSX.Element {
  const today = useToday().value;
  const me = useLoaded(scores.me, today?.day).value;
  const unfinished = useUnfinished();
  const table = lastTable.code();
  const overnight = today?.yesterdaysMatchId;
  const blocked = storageBlocked.value;
  const newcomer = hasPlayed.value === "no" && !me?.matches_played;
  const spent = today?.attempt === Attempt.SPENT;
  const canLead = !newcomer && !unfinished.length && !overnight;
  // A home-screen app has storage of its own, so its first visit may be a regular's.
  const freshApp = newcomer && matchMedia("(display-mode: standalone)").matches;
  const places: [string, IconName, string][] = [
    ["leaderboard", "trophy", t.board.title],
    ["stats", "chart", t.stats.title],
    ["archive", "calendar", t.archive.short],
    ["help", "help", t.help.short],
    ["settings", "person", t.settings.title],
  ];
  return (
    <main id="table" class="felt home" data-phase="idle">
      <div class="home-body">
        <Emblem name={<Heading text="Spoons" />} />
        <div class="stack menu">
          <DeletionNews />
          {newcomer && (
            <a class="button primary" data-action="learn" href="#/learn">
              {t.start.learn}
              <small>{t.start.learnHint}</small>
            </a>
          )}
          {overnight && (
            <a class="button primary" data-action="finish-daily" href={`#/match/${overnight}`}>
              {t.start.finishYesterday}
            </a>
          )}
          {table && (
            <a class="button" data-action="back-to-table" href={`#/table/${table}`}>
              {t.party.back}
              <small translate={false}>{format.code(table)}</small>
            </a>
          )}
          <Resume matches={unfinished} primary={!overnight && !newcomer} />
          <div class="row">
            {spent && (
              <a class="button" data-action="daily-result" href={`#/match/${today.matchId}`}>
                {t.start.result}
                <small>{t.start.resultHint}</small>
              </a>
            )}
            <DailyButton
              today={today}
              player={me && familiarNameOf(me)}
              primary={canLead && !spent}
            />
          </div>
          <NewGameRow primary={canLead && spent}>
            <PigButton />
          </NewGameRow>
          <div class="row">
            <NewTableButton label={t.party.playWithFriends} minor />
            <a class="button minor" data-action="enter-code" href="#/table">
              {t.party.haveCode}
            </a>
          </div>
          <div class="row">
            <NewTournament class="button minor" />
            <ClubButton clubs={me?.clubs ?? []} />
          </div>
          {Boolean(me?.matches_played) && <ChallengeNews />}
          <StartFault />
          <Trouble />
          {blocked && <p class="notice">{t.storageBlocked}</p>}
          <p class="today">
            {Boolean(me?.current_streak) && (
              <b id="streak">
                <Icon name="flame" />
                {t.start.streak(me?.current_streak ?? 0)}
              </b>
            )}
            {freshApp && (
              <a class="link" href="#/settings/transfer">
                {t.start.haveCode}
              </a>
            )}
          </p>
          <nav>
            {places.map(([path, icon, name]) => (
              <a key={path} href={`#/${path}`}>
                <Icon name={icon} />
                {name}
              </a>
            ))}
          </nav>
        </div>
      </div>
      <div class="corners">
        <a class="link who-plays" data-action="players" href="#/players">
          <span>
            {!otherTokens().length
              ? t.players.add
              : me
                ? t.players.not(familiarNameOf(me))
                : t.players.switch}
          </span>
        </a>
        <Languages />
      </div>
    </main>
  );
}

function ClubButton({ clubs }: Pick<Me, "clubs">): JSX.Element {
  const only = clubs.length === 1 ? clubs[0] : undefined;
  return (
    <a class="button minor" data-action="clubs" href={only ? addressOf(only) : "#/club"}>
      <span>{only ? verbatim(only.name) : t.clubs.title}</span>
      <small>{only ? t.clubs.yours : t.clubs.about}</small>
    </a>
  );
}

function ChallengeNews(): JSX.Element | null {
  const news = useLoaded(scores.answeredChallenges).value?.find((one) => !answersSeen.has(one));
  if (!news) return null;
  return (
    <a class="button minor" data-action="answers" href={`#/challenge/${news.match_id}`}>
      {t.challenge.news}
      <small>{t.challenge.answers(news.answers)}</small>
    </a>
  );
}

function Languages(): JSX.Element {
  const { run, outcome } = useAttempt();
  const choose = (code: string): void => run(() => chooseLanguage(code).then(() => ""));
  return (
    <div class="languages">
      {outcome}
      {Object.entries(LANGUAGES).map(
        ([code, name]) =>
          code !== language.value && (
            <button
              key={code}
              type="button"
              class="link"
              lang={code}
              translate={false}
              onClick={() => choose(code)}
            >
              {name}
            </button>
          ),
      )}
    </div>
  );
}
