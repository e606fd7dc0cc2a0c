import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  text: string;
  unseen?: boolean;
}

/** A screen's title. It takes the focus, so that a screen reader hears the screen change. */
export function Heading({ text, unseen }: Props): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  useLayoutEffect(() => {
    document.title = text === "Spoons" ? text : `${text} · Spoons`;
  }, [text]);
  return (
    <h1 ref={heading} tabIndex={-1} class={unseen ? "unseen" : undefined}>
      {text}
    </h1>
  );
}
