/** Holds the page's imports to one direction, and its folders to a size that can be taken in. */

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";

/** Each may import only from those after it. Files at the top of `src` may import from any. */
const LAYERS = [
  "embed",
  "screens",
  "coach",
  "table",
  "widgets",
  "art",
  "match",
  "players",
  "language",
  "api",
  "loading",
  "net",
  "identity",
  "platform",
  "generated",
];
/** The services' own numbers, which are data and import nothing. */
const FOR_ALL = join("language", "figures.json");
const MOST_FILES = 16;

const SOURCE = join(import.meta.dirname, "../src");

function filesIn(folder: string): string[] {
  return readdirSync(join(SOURCE, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name),
  );
}

const rankOf = (path: string): number => LAYERS.indexOf(path.split(sep)[0] ?? "");

/** Any relative path in quotes counts, so that types, styles, globs and `import()` all do. */
function upwardImports(file: string, text: string): string[] {
  return [...text.matchAll(/["`](\.\.?\/[^"`\n]*|\.\.(?=";))["`]/g)]
    .map(([, path = ""]) => join(dirname(file), path))
    .filter((target) => target !== FOR_ALL && rankOf(target) < rankOf(file))
    .map((target) => `${file} imports ${target}`);
}

const shipped = filesIn("").filter((file) => !/\.test\.|^testing\b/.test(file));

test("every folder is a layer", () => {
  expect(shipped.filter((file) => file.includes(sep) && rankOf(file) < 0)).toEqual([]);
});

test("no layer imports one before it", () => {
  const read = (file: string): string => readFileSync(join(SOURCE, file), "utf8");
  expect(shipped.flatMap((file) => upwardImports(file, read(file)))).toEqual([]);
});

test.each([
  'import { factWords } from "../coach/words";',
  'import type { Props } from "../screens/Help";',
  'await import("../App");',
  'import "../testing/fake-server";',
])("the table may not say %s", (line) => {
  expect(upwardImports(join("table", "Seat.tsx"), line)).toHaveLength(1);
});

test(`no folder has more than ${MOST_FILES} files`, () => {
  const folders = filesIn("").map(dirname);
  const sizeOf = (folder: string): number => folders.filter((one) => one === folder).length;
  expect([...new Set(folders)].filter((folder) => sizeOf(folder) > MOST_FILES)).toEqual([]);
});
