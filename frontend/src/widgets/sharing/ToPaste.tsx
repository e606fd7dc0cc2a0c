import type { JSX } from "preact";
import { linkTo } from "../../platform/router";
import { Share } from "./Share";

export const frameLink = (view: string): string => new URL(`embed.html#/${view}`, linkTo()).href;

export const frameLine = (view: string): string =>
  `<iframe src="${frameLink(view)}" title="Spoons" width="390" height="640" style="max-width:100%;border:0"></iframe>`;

interface Props {
  id: string;
  label: string;
  text: string;
  copyLabel: string;
}

export function ToPaste({ id, label, text, copyLabel }: Props): JSX.Element {
  return (
    <div class="stack">
      <label for={id}>{label}</label>
      <input id={id} readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      <Share {...{ text, copyLabel }} copyOnly />
    </div>
  );
}
