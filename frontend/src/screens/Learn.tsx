import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Icon } from "../art/Icon";
import { t } from "../language/screens";
import { Lesson } from "../match/scripted/lesson";
import { startPractice } from "../match/starting";
import { useArmed } from "../platform/hooks";
import { hasPlayed, speed } from "../platform/settings";
import { hasKeyboard, useKeys } from "../table/input";
import { Prompt } from "../table/Prompt";
import { Table } from "../table/Table";
import { StartFault } from "../widgets/Starters";

export function Learn(): JSX.Element {
  const exit = (
    <a class="round" href="#/" aria-label={t.lesson.leave}>
      <Icon name="close" />
    </a>
  );
  return <LessonTable exit={exit} done={<Done />} />;
}

/** `done` lies over the table once the lesson is over. */
export function LessonTable({ exit, done }: Record<"exit" | "done", JSX.Element>): JSX.Element {
  const lesson = useMemo(() => new Lesson(), []);
  useLayoutEffect(() => lesson.begin(), [lesson]);
  const state = lesson.state.value;
  const step = lesson.step.value;
  useLayoutEffect(() => {
    if (step === "done") hasPlayed.value = "yes";
  }, [step]);
  if (!state) return <main class="felt table" />;
  const bar = (
    <>
      {exit}
      <p class="bar-title">
        <b>{t.lesson.title}</b>
      </p>
    </>
  );
  const urgent = step === "grab" || step === "follow";
  const words = [t.lesson.steps[step], hasKeyboard.value && t.lesson.keys[step]].filter(Boolean);
  const status = <Prompt id="lesson" isGood={urgent} step={step} words={words.join(" ")} />;
  const overlay = step === "done" && done;
  return <Table seating={lesson} title={t.lesson.title} {...{ state, bar, status, overlay }} />;
}

function Done(): JSX.Element {
  const armed = useArmed();
  const practise = (): void => {
    speed.value = "slow";
    startPractice("slow");
  };
  useKeys({ enter: () => armed && practise() });
  return (
    <section class="panel stack">
      <div class="stack" role="alert">
        <h2>{t.lesson.steps.done}</h2>
        <p>{t.lesson.doneHint}</p>
      </div>
      <button
        type="button"
        class="button primary"
        data-action="practise"
        disabled={!armed}
        onClick={practise}
      >
        {t.lesson.practise}
      </button>
      <StartFault />
      <a class="button" href="#/" inert={!armed}>
        {t.home}
      </a>
    </section>
  );
}
