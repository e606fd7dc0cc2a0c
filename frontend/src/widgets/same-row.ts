/** Going back to a page returns to the link that it was left by, at the same height on the screen. */

import { isReturn } from "../platform/router";

interface Place {
  href: string;
  /** Which of the links with that address. */
  nth: number;
  top: number;
}

/** Nothing is cached, so a page comes back in parts. A load has failed by this time. */
const SETTLING_MS = 8000;
const OWN_MOVES = ["pointerdown", "wheel", "keydown", "hashchange"];

/** By address, for a screen's arrow. The browser's own Back has it in the history's entry. */
const places = new Map<string, Place>();

const linksTo = (href: string): HTMLAnchorElement[] =>
  [...document.querySelectorAll("a")].filter((link) => link.hash === href);

function note({ target }: MouseEvent): void {
  const link = target instanceof Element ? target.closest("a") : null;
  if (!link) return;
  const [href, { top }] = [link.hash, link.getBoundingClientRect()];
  const place = link.closest(".page-body, .result-body")
    ? { href, nth: linksTo(href).indexOf(link), top }
    : undefined;
  if (place) places.set(location.hash, place);
  else places.delete(location.hash);
  history.replaceState({ ...history.state, place }, "");
}

/** Holds the link there while the rest arrives, until the player makes a move of their own. */
function returnTo({ href, nth, top }: Place): void {
  const arrivals = new MutationObserver(() => {
    const link = linksTo(href)[nth];
    if (!link) return;
    link.closest("details")?.setAttribute("open", "");
    const box = link.getBoundingClientRect();
    const wanted = Math.min(top, innerHeight - box.height);
    (link.closest(".overlay > .panel") ?? window).scrollBy(0, box.top - wanted);
    link.focus({ preventScroll: true });
  });
  const stop = (): void => {
    arrivals.disconnect();
    for (const move of OWN_MOVES) removeEventListener(move, stop, true);
  };
  arrivals.observe(document.body, { childList: true, subtree: true });
  for (const move of OWN_MOVES) addEventListener(move, stop, { capture: true, passive: true });
  setTimeout(stop, SETTLING_MS);
}

export function returnToSameRow(): void {
  addEventListener("click", note);
  addEventListener("hashchange", () => {
    const place = history.state?.place ?? (isReturn() && places.get(location.hash));
    if (place) returnTo(place);
  });
}
