/**
 * What another site may frame. It shares the page's origin, so it is built apart, with the modules
 * of `embed/stand-ins/` in place of those that reach the browser's storage and its players.
 */

import { signal } from "@preact/signals";
import { type JSX, render } from "preact";
import "./typeface.css";
import "./theme.css";
import "./widgets/controls.css";
import { readAddress, type View } from "./embed/address";
import { ClubBoard, PublicBoard, Wall } from "./embed/Boards";
import { Poster } from "./embed/Poster";
import { Practice } from "./embed/Practice";
import { chooseLanguage, LANGUAGES, loadFirstLanguage } from "./language";
import { words } from "./language/embed";
import { retryAll } from "./loading/retrying";
import { applyLook, theme } from "./platform/settings";
import { surviveTranslation } from "./platform/translatable";
import "./embed/embed.css";

const shown = signal<View | undefined>(undefined);

function Frame(): JSX.Element | null {
  const view = shown.value;
  switch (view?.name) {
    case "play":
      return <Practice />;
    case "board":
      return <PublicBoard period={view.period} />;
    case "club":
      return <ClubBoard clubKey={view.key} period={view.period} />;
    case "wall":
      return <Wall clubKey={view.key} period={view.period} />;
    case "unknown":
      return <Poster line={words.unknown} />;
    default:
      return null;
  }
}

async function followAddress(): Promise<void> {
  const { language = "", ...address } = readAddress(location);
  theme.value = address.theme;
  const isKnown = Object.keys(LANGUAGES).includes(language);
  await (isKnown ? chooseLanguage(language).catch(() => {}) : loadFirstLanguage());
  shown.value = readAddress(location).view;
}

applyLook();
surviveTranslation();
addEventListener("online", retryAll);
addEventListener("hashchange", followAddress);
render(<Frame />, document.body);
void followAddress();
