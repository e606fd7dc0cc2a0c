import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { coachTexts } from "../coach/words";
import { format } from "../language";
import { t } from "../language/screens";
import { Drill as Script } from "../match/scripted/drill";
import { useArmed } from "../platform/hooks";
import { lastOf, medianOf } from "../platform/lists";
import { cameFrom } from "../platform/router";
import { useWakeLock } from "../platform/wake-lock";
import { hasKeyboard, useKeys } from "../table/input";
import { Prompt } from "../table/Prompt";
import { Table } from "../table/Table";
import { Timer } from "../table/Timer";
import { Tiles } from "../widgets/figures/Figures";
import { useReachGuard } from "./match/reach-guard";

export function Drill(): JSX.Element {
  const [goes, setGoes] = useState(0);
  return <OneGo key={goes} onAgain={() => setGoes(goes + 1)} />;
}

function OneGo({ onAgain }: { onAgain(): void }): JSX.Element {
  const drill = useMemo(() => new Script(), []);
  useLayoutEffect(() => drill.begin(), []);
  const [state, step, texts] = [drill.state.value, drill.step.value, coachTexts().drill];
  useWakeLock(step !== "done");
  useReachGuard(step === "done");
  if (!state) return <main class="felt table" />;
  const bar = (
    <>
      <a class="round" href={`#/${cameFrom()}`} aria-label={texts.leave}>
        <Icon name="close" />
      </a>
      <p class="bar-title">
        <b>{texts.title}</b>
      </p>
    </>
  );
  const watch = [texts.watch, hasKeyboard.value && t.lesson.keys.grab].filter(Boolean).join(" ");
  const grabbed = format.seconds(lastOf(drill.reactions.value) ?? 0);
  const words = { ...texts, watch, grabbed }[step];
  const status = (
    <Prompt id="drill" isGood={step === "grabbed"} {...{ step, words }}>
      <Timer until={drill.endsAt} />
    </Prompt>
  );
  const overlay = step === "done" && <Times drill={drill} onAgain={onAgain} />;
  return <Table seating={drill} title={texts.title} {...{ state, bar, status, overlay }} />;
}

function Times({ drill, onAgain }: { drill: Script; onAgain(): void }): JSX.Element {
  const armed = useArmed();
  useKeys({ enter: () => armed && onAgain() });
  const [times, texts] = [drill.reactions.value, coachTexts().drill];
  const [typical, early, missed] = [medianOf(times), drill.earlyReaches.value, drill.misses.value];
  return (
    <section id="drill-times" class="panel stack">
      <div class="stack" role="alert">
        <h2>{texts.done}</h2>
        {typical !== undefined && (
          <Tiles
            tiles={[
              [texts.typical, format.seconds(typical)],
              [texts.best, format.seconds(Math.min(...times))],
              [texts.tooEarly, format.number(early)],
            ]}
          />
        )}
        {times.length > 0 && <p class="quiet">{times.map(format.seconds).join(" · ")}</p>}
        {early > 0 && <p>{texts.wasEarly(early)}</p>}
        {missed > 0 && <p>{texts.wasSlow(missed)}</p>}
      </div>
      <div class="row" inert={!armed}>
        <a class="button" href={`#/${cameFrom()}`}>
          {t.back}
        </a>
        <button
          type="button"
          class="button primary"
          data-action="again"
          disabled={!armed}
          onClick={onAgain}
        >
          {texts.again}
        </button>
      </div>
    </section>
  );
}
