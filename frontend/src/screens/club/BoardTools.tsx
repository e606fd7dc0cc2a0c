/** Choosing a range of days for a club's board, and saving the board as a spreadsheet. */

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { InClubProps } from "../../api/clubs";
import { type ClubBoard, clubs } from "../../api/clubs";
import { words } from "../../language/club";
import { saveFile } from "../../platform/download";
import { go } from "../../platform/router";
import { useAttempt } from "../../widgets/attempt";
import { type Days, explained, titleOf } from "./words";

interface Props extends Pick<InClubProps, "club"> {
  period: string;
  board?: ClubBoard;
}

const rangeOf = (first: string, last: string): Days => ({
  period: `${first}..${last}`,
  first_day: first,
  last_day: last,
});

export function BoardTools({ club, period, board }: Props): JSX.Element {
  const asked = period.includes("..") ? period.split("..") : undefined;
  const [isOpen, setOpen] = useState(Boolean(asked));
  const [typed, setTyped] = useState<{ first?: string; last?: string }>();
  const form = useRef<HTMLFormElement>(null);
  const [shownFirst, shownLast] = asked ?? [board?.first_day, board?.last_day];
  const { first = shownFirst ?? "", last = shownLast ?? "" } = typed ?? {};
  const show = (event: Event): void => {
    event.preventDefault();
    go(`club/${club.code}/board/${first}..${last}`);
    scrollTo(0, 0);
  };
  const field = (name: string, label: string, day?: string | null): JSX.Element => (
    <label class="stack named">
      <b>{label}</b>
      <input
        type="date"
        name={name}
        required
        placeholder="2026-12-25"
        defaultValue={day ?? ""}
        onInput={(event) => setTyped({ ...typed, [name]: event.currentTarget.value })}
      />
    </label>
  );
  // Days that are typed and in sight are the ones that are meant, whether or not they were shown.
  const isTyped = isOpen && typed;
  const days = isTyped ? rangeOf(first, last) : board;
  const isComplete = (): boolean => !isTyped || Boolean(form.current?.reportValidity());
  return (
    <>
      <details
        id="range"
        class="box"
        open={Boolean(asked)}
        onToggle={(event) => setOpen(event.currentTarget.open)}
      >
        <summary>{words.range}</summary>
        <form ref={form} class="stack" onSubmit={show}>
          <div class="filters days">
            {field("first", words.from, shownFirst)}
            {field("last", words.to, shownLast)}
          </div>
          <button type="submit" class="button" data-action="show-range">
            {words.show}
          </button>
        </form>
      </details>
      {days && <Downloads {...{ club, days, isComplete }} />}
    </>
  );
}

interface DownloadsProps extends Pick<Props, "club"> {
  days: Days;
  /** Also points at whatever is missing. */
  isComplete(): boolean;
}

function Downloads({ club, days, isComplete }: DownloadsProps): JSX.Element {
  const { run, busy, outcome } = useAttempt();
  const { period } = days;
  const save = async (by: "member" | "day"): Promise<string> => {
    const sheet = await clubs.spreadsheet(club.id, period, by).catch(explained);
    saveFile(sheet.name, sheet);
    return "";
  };
  const button = (by: "member" | "day", label: string): JSX.Element => (
    <button
      type="button"
      class="button"
      data-action={`csv-by-${by}`}
      disabled={busy}
      onClick={() => isComplete() && run(() => save(by))}
    >
      {label}
    </button>
  );
  return (
    <section id="downloads" class="box stack">
      <div>
        <h2>{words.download}</h2>
        <p class="quiet">{titleOf(days)}</p>
      </div>
      <div class="row">
        {button("member", words.byMember)}
        {period !== "all-time" && button("day", words.byDay)}
      </div>
      {outcome}
    </section>
  );
}
