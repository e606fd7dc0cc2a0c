/** What a club's link shows to someone who is not in it. */

import type { JSX } from "preact";
import { type Club, clubs } from "../../api/clubs";
import { Emblem } from "../../art/Emblem";
import { words } from "../../language/club";
import { t } from "../../language/screens";
import { verbatim } from "../../platform/translatable";
import { Page } from "../../widgets/Page";
import { TransferForm } from "../settings/Transfer";
import { NameForm } from "./NameForm";
import "../../widgets/figures/figures.css";

export function Invitation({ club, onJoined }: { club: Club; onJoined(): void }): JSX.Element {
  const join = async (nickname: string): Promise<string> => {
    await clubs.join(club.code, nickname);
    onJoined();
    return t.working;
  };
  const refusal = club.barred ? "removed_from_club" : !club.open && "club_closed";
  return (
    <Page title={words.join} back="">
      <div class="felt poster">
        <Emblem name={<h2>{verbatim(club.name)}</h2>} line={refusal ? " " : words.invited} />
      </div>
      {!refusal ? (
        <NameForm
          id="nickname"
          label={words.nickname}
          hint={words.nicknameHint}
          action="join-club"
          button={words.join}
          save={join}
          ifTaken={<IsThatYou />}
        />
      ) : (
        <p class="notice refusal" role="alert" data-refusal={refusal}>
          {words.refusals[refusal]}
        </p>
      )}
      <a class="link centred" data-action="players" href="#/players">
        {t.players.switch}
      </a>
      <a class="link centred" href="#/privacy">
        {t.privacy}
      </a>
    </Page>
  );
}

/** A pupil on another laptop who joined again would split their record in two. */
function IsThatYou(): JSX.Element {
  return (
    <TransferForm>
      <h2>{words.isThatYou}</h2>
      <p>{words.someoneElse}</p>
      <p>{words.bringPlayer}</p>
    </TransferForm>
  );
}
