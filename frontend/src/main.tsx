import { render } from "preact";
import { keepPlayers } from "./players/keeping";
import "./typeface.css";
import "./theme.css";
import "./widgets/controls.css";
import { App } from "./App";
import { loadFirstLanguage } from "./language";
import { retryAll } from "./loading/retrying";
import { starting } from "./match/starting";
import { config } from "./net/config";
import { followUpgrades } from "./net/upgrades";
import { route } from "./platform/router";
import { applyLook } from "./platform/settings";
import { storageBlocked } from "./platform/storage";
import { surviveTranslation } from "./platform/translatable";
import { sendStoredFriends } from "./players/friends";
import { returnToSameRow } from "./widgets/same-row";

async function start(): Promise<void> {
  applyLook();
  surviveTranslation();
  returnToSameRow();
  addEventListener("online", retryAll);
  // Whatever needs either of these asks again, and reports the failure.
  config()
    .then(sendStoredFriends)
    .catch(() => {});
  await Promise.all([loadFirstLanguage(), keepPlayers()]);
  document.getElementById("boot")?.remove();
  render(<App />, document.body);
  // On the first screen, with no match on its way, and no player who is only in memory.
  followUpgrades(
    () => !route.value.parts.length && starting.value !== "waiting" && !storageBlocked.value,
  );
}

// An older browser that has got this far is left with the sentence in index.html.
if ("replaceChildren" in Element.prototype && "BigInt" in window) void start();
