import { render } from "preact";
import "./theme.css";
import "./widgets/controls.css";
import { App } from "./App";
import { config } from "./api/config";
import { token } from "./identity/token";
import { loadFirstLanguage } from "./language";
import { applyLook } from "./platform/settings";

applyLook();
token();
config().catch(() => {});
void loadFirstLanguage().then(() => render(<App />, document.body));
