import type { ComponentChildren, JSX } from "preact";

interface Props {
  id: string;
  step: string;
  words: string;
  isGood: boolean;
  children?: ComponentChildren;
}

/** What a scripted table says. The fewer its letters, the larger table.css can let them grow. */
export function Prompt({ id, step, words, isGood, children }: Props): JSX.Element {
  return (
    <p
      id={id}
      class={isGood ? "callout good" : "callout"}
      style={{ "--letters": words.length }}
      data-step={step}
      role="status"
    >
      {words}
      {children}
    </p>
  );
}
