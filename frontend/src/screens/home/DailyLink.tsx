/** Where a shared result leads: today's Daily, with the sender's score to beat. */

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { scores } from "../../api/scores";
import type { Me, NamedResult } from "../../api/shapes";
import { Emblem } from "../../art/Emblem";
import { Icon } from "../../art/Icon";
import { Wordmark } from "../../art/Wordmark";
import { Attempt } from "../../generated/spoons/game/v1/game_pb";
import { format } from "../../language";
import { familiarNameOf, nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { dailyNumber, type Today, useToday } from "../../match/today";
import type { ScreenProps } from "../../platform/router";
import { hasPlayed } from "../../platform/settings";
import { type Rival, rival, rivalOf } from "../../players/rival";
import { DeletionNews } from "../../widgets/DeletionNews";
import { Marks } from "../../widgets/figures/Marks";
import { SideBySide } from "../../widgets/figures/SideBySide";
import { Heading } from "../../widgets/Heading";
import {
  DailyButton,
  DailyResultLink,
  NewGameButton,
  NextDaily,
  StartFault,
} from "../../widgets/Starters";
import { Trouble, Waiting } from "../../widgets/Waiting";
import "./daily-link.css";

async function load(id: string, spentOn: string) {
  const [me, sender] = await Promise.all([scores.me(), rivalOf(id)]);
  const own = spentOn ? await scores.result(spentOn, me.player_id) : undefined;
  return { me, sender, own: own && { ...me, ...own } };
}

export function DailyLink({ path: [id = ""] }: ScreenProps): JSX.Element {
  const asked = useToday();
  const today = asked.value;
  const spentOn = today?.attempt === Attempt.SPENT ? today.matchId : "";
  const loaded = useLoaded(() => load(id, spentOn), `${id} ${spentOn}`);
  const { me, sender, own } = loaded.value ?? {};
  // Noted even while the score service is down, which may be back by the match's end.
  const isRival = sender !== null && id !== me?.player_id;
  useLayoutEffect(() => {
    if (today && id && isRival && (me || loaded.failure)) rival.note(id, today.day);
  }, [today, me, loaded.failure]);
  const isNewcomer = me && hasPlayed.value === "no" && !me.matches_played;
  return (
    <main class="felt home daily-link">
      <div class="home-body">
        <Emblem
          name={
            <>
              <Heading text={t.start.daily} unseen />
              <Wordmark />
            </>
          }
        />
        <div class="stack starters">
          <DeletionNews />
          <section id="rival" class="panel stack">
            {today && me ? (
              <ToBeat {...{ today, me, sender, own }} />
            ) : (
              <Waiting on={today ? loaded : asked} />
            )}
          </section>
          {today && spentOn && (
            <>
              <div class="row">
                <DailyResultLink today={today} />
                <NewGameButton primary />
              </div>
              <p class="until-next">
                <NextDaily today={today} />
              </p>
            </>
          )}
          {/* It waits for the name of whoever would spend the try, unless that cannot be had. */}
          {!spentOn && today && (me || loaded.failure) && (
            <div class="row daily">
              <DailyButton today={today} player={me && familiarNameOf(me)} primary />
            </div>
          )}
          {isNewcomer && !spentOn && (
            <a class="link" data-action="learn" href="#/learn">
              {t.rival.learnFirst}
            </a>
          )}
          <StartFault />
          <Trouble />
        </div>
      </div>
      <div class="corners">
        <a class="round" href="#/" aria-label={t.home}>
          <Icon name="back" />
        </a>
      </div>
    </main>
  );
}

interface Props {
  today: Today;
  me: Me;
  sender?: Rival | null;
  /** The viewer's ranked try, once it is recorded. */
  own?: NamedResult;
}

function ToBeat({ today, me, sender, own }: Props): JSX.Element {
  const [latest] = sender?.dailies ?? [];
  const theirs = latest?.day === today.day ? latest : undefined;
  const isOwn = sender?.player_id === me.player_id;
  const name = sender ? nameOf(sender) : "";
  const number = t.rival.number(dailyNumber(today.day));
  const day = <p class="quiet">{`${number} · ${format.day(today.day, "short")}`}</p>;
  if (theirs && own && !isOwn) {
    return (
      <>
        {day}
        <SideBySide results={[theirs, own]} me={me.player_id} />
      </>
    );
  }
  let words = theirs ? t.rival.beatIt : t.rival.notToday(name);
  if (!theirs && latest?.day)
    words += ` ${t.rival.lastScore(format.number(latest.points), format.day(latest.day, "short"))}`;
  if (isOwn) words = t.friends.own;
  if (!sender) words = t.rival.nobody;
  return (
    <>
      {day}
      {theirs && (
        <div>
          <h2>{isOwn ? t.challenge.youScored : t.challenge.scored(name)}</h2>
          <p class="to-beat" data-points={theirs.points}>
            {format.number(theirs.points)}
          </p>
          <Marks result={theirs} />
        </div>
      )}
      <p>{words}</p>
    </>
  );
}
