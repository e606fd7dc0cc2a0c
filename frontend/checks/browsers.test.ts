/** Refuses anything in the built page that a browser in oldest-browsers.json lacks. */

import { build, type Rolldown } from "vite";
import { expect, test } from "vitest";
import { tooNewInScript, tooNewInStyles } from "./too-new";

/** What the page uses all the same, by what happens without it. */
const ALLOWED = {
  "the page asks whether it is there": ["navigator.share", "navigator.wakeLock"],
  "the same sizes are worked out more slowly": ["@property"],
  "the picture is saved instead of copied": ["ClipboardItem"],
  "a library asks whether it is there": [
    ".getBigInt64",
    ".getBigUint64",
    ".setBigInt64",
    ".moveBefore",
    "Symbol.dispose",
  ],
  "the browser's own look or behaviour stays": [
    "-webkit-tap-highlight-color",
    "-webkit-touch-callout",
    ":focus-visible",
    "accent-color",
    "appearance: auto",
    "color-scheme",
    "cursor: default",
    "cursor: pointer",
    "forced-color-adjust",
    "user-select: all",
  ],
  "nothing: it is the page's or a library's own, with a new built-in's name": [
    ".added",
    ".bytes",
    ".removed",
    ".result",
    ".tag",
    ".take",
    ".watch",
  ],
};

test("the page uses nothing too new, but for what has a fallback", async () => {
  const files = [];
  for (const mode of ["production", "embed"]) {
    const built = await build({ mode, logLevel: "silent", build: { write: false } });
    files.push(...(built as Rolldown.RolldownOutput).output);
  }
  const found = files.flatMap((file) => {
    if (file.type === "chunk") return tooNewInScript(file.code);
    return file.fileName.endsWith(".css") ? tooNewInStyles(`${file.source}`) : [];
  });
  expect([...new Set(found)].sort()).toEqual(Object.values(ALLOWED).flat().sort());
}, 60_000);

test.each([
  ["AbortSignal.timeout(1)", "AbortSignal.timeout"],
  ["list.at(-1)", ".at"],
  ["list.toSorted()", ".toSorted"],
  ["structuredClone(one)", "structuredClone"],
  ["new Intl.Segmenter()", "Intl.Segmenter"],
  ["dialog.showModal()", ".showModal"],
  ["/(?<=a)b/", "lookbehind"],
])("it would refuse %s", (code, name) => {
  expect(tooNewInScript(code)).toContain(name);
});

test.each([
  ["a{height:100dvh}", "dvh"],
  ["a:has(b){color:red}", ":has"],
  ["a{aspect-ratio:1}", "aspect-ratio"],
  ["a{overflow:clip}", "overflow: clip"],
  ["a{color:color-mix(in srgb,red,blue)}", "color-mix()"],
  ["@container (width>1px){a{color:red}}", "@container"],
])("it would refuse %s", (css, name) => {
  expect(tooNewInStyles(css)).toContain(name);
});
