import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Face } from "../../art/Face";
import figures from "../../language/figures.json";
import { t } from "../../language/screens";
import { type AtTableProps, isHost } from "../../match/party/party";
import { times } from "../../platform/lists";
import { pickedFace } from "../../platform/settings";
import { Failed } from "./Trouble";

export function TableFacePicker({ party, table }: AtTableProps): JSX.Element {
  const [startsOpen] = useState(!isHost(table) && pickedFace.get() === undefined);
  const own = table.people.find((one) => one.caller)?.face;
  const taken = table.people.filter((one) => !one.caller && !one.sittingOut).map((one) => one.face);
  return (
    <FacePicker {...{ own, taken, startsOpen }} onPick={(face) => party.chooseFace(face)}>
      <Failed party={party} actions={["face"]} />
    </FacePicker>
  );
}

interface Props {
  own?: number;
  taken?: (number | undefined)[];
  startsOpen?: boolean;
  onPick(face: number): void;
  children?: ComponentChildren;
}

export function FacePicker({ own, taken = [], startsOpen, onPick, children }: Props): JSX.Element {
  return (
    <details id="faces" class="box" open={startsOpen}>
      <summary>
        {t.party.pickFace}
        <Face seat={0} face={own} />
      </summary>
      <div class="stack">
        <div class="faces">
          {times(figures.faces, (face) => (
            <button
              key={face}
              type="button"
              data-pick={face}
              aria-label={t.party.faces[face]}
              aria-pressed={face === own}
              disabled={taken.includes(face) && face !== own}
              onClick={() => onPick(face)}
            >
              <Face seat={0} face={face} />
            </button>
          ))}
        </div>
        {children}
      </div>
    </details>
  );
}
