/** The frame shares the page's origin, so nothing in its build may reach the page's players. */

import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, type Rolldown } from "vite";
import { expect, test } from "vitest";

const MODULES = /\/src\/(identity\/|platform\/storage|net\/(authorized|player-cookie))/;
const WAYS_IN = /localStorage|sessionStorage|indexedDB|\.cookie\b|cookieStore|browser\/players/g;

async function reachOf(mode: string): Promise<{ modules: string[]; code: string[] }> {
  const built = await build({ mode, logLevel: "silent", build: { write: false } });
  const chunks = (built as Rolldown.RolldownOutput).output.filter((file) => file.type === "chunk");
  return {
    modules: chunks.flatMap((chunk) => chunk.moduleIds).filter((id) => MODULES.test(id)),
    code: chunks.flatMap((chunk) => chunk.code.match(WAYS_IN) ?? []),
  };
}

test("the frame imports neither storage nor identity, and has no way to them", async () => {
  expect(await reachOf("embed")).toEqual({ modules: [], code: [] });
}, 60_000);

test("the same search finds them in the page", async () => {
  const { modules, code } = await reachOf("production");
  expect(modules.length).toBeGreaterThan(4);
  expect(code).toEqual(expect.arrayContaining(["localStorage", ".cookie", "browser/players"]));
}, 60_000);

test("one build puts both in the folder that it is given, as the wheel and the image need", async () => {
  const outDir = mkdtempSync(join(tmpdir(), "spoons-page-"));
  await build({ logLevel: "silent", build: { outDir } });
  const names = readdirSync(outDir);
  rmSync(outDir, { recursive: true });
  expect(names).toEqual(expect.arrayContaining(["index.html", "embed.html"]));
}, 60_000);
