/** Keys and presses. */

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { unlockSound } from "../platform/sounds";

/** Actions by key: `1` to `5`, `space`, `enter` or a lower-case letter. */
export type Keys = Record<string, (() => void) | undefined>;

/** A guess from the pointer, until a key has been used. */
export const hasKeyboard = signal(matchMedia("(hover: hover) and (pointer: fine)").matches);

/** A click leaves the focus on its button, which the player does not mean to press again by key. */
let clicked: Element | null = null;
addEventListener("pointerdown", ({ target }) => {
  clicked = target instanceof Element ? target.closest("button, a") : null;
});
addEventListener("focusout", ({ target }) => {
  if (target === clicked) clicked = null;
});

function nameOf({ code, key = "" }: KeyboardEvent): string {
  // Digits go by position, since AZERTY's top row gives them only with Shift. So do letters, on a
  // layout that has no Latin ones.
  const position = /^[ -~]$/.test(key)
    ? /^(?:Digit|Numpad)([1-5])$/
    : /^(?:Digit|Numpad|Key)([1-5A-Z])$/;
  return (position.exec(code)?.[1] ?? (key === " " ? "space" : key)).toLowerCase();
}

/** With `overButtons`, a key acts even when a button has the focus, and never presses that button. */
export function useKeys(keys: Keys, { overButtons = false } = {}): void {
  const latest = useRef({ keys, overButtons });
  latest.current = { keys, overButtons };
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const name = nameOf(event);
      const action = latest.current.keys[name];
      const within = (selector: string): boolean =>
        event.target instanceof Element && event.target.closest(selector) !== null;
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      if (within("input, textarea, select")) return;
      const pressesButtons = (name === "enter" || name === "space") && event.target !== clicked;
      if (pressesButtons && !latest.current.overButtons && within("button, a")) return;
      // On key-up too, which is when Space would press a button.
      event.preventDefault();
      if (event.type === "keyup" || event.repeat) return;
      hasKeyboard.value = true;
      unlockSound();
      action();
    };
    addEventListener("keydown", onKey);
    addEventListener("keyup", onKey);
    return () => {
      removeEventListener("keydown", onKey);
      removeEventListener("keyup", onKey);
    };
  }, []);
}

const pressed = new WeakSet<EventTarget>();

/**
 * Handlers that act as a finger lands, for any number of fingers. The click that follows is
 * ignored, but one that comes alone, from a keyboard or a screen reader, counts.
 */
export function onPress(action: (event: MouseEvent) => void) {
  return {
    onPointerDown(event: PointerEvent): void {
      if (event.button !== 0 || !event.currentTarget) return;
      pressed.add(event.currentTarget);
      action(event);
    },
    // The mouse events that a browser makes of a touch would each hold up the next frame.
    onTouchEnd(event: TouchEvent): void {
      unlockSound();
      if (!event.cancelable || !event.currentTarget) return;
      event.preventDefault();
      pressed.delete(event.currentTarget);
    },
    onClick(event: MouseEvent): void {
      unlockSound();
      const followsPointer = event.currentTarget && pressed.delete(event.currentTarget);
      if (!followsPointer || event.detail === 0) action(event);
    },
  };
}
