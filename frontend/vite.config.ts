import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import oldest from "./oldest-browsers.json" with { type: "json" };

/** Servers send these as they are, which is smaller and cheaper than compressing each time. */
function precompress(): Plugin {
  return {
    name: "precompress",
    writeBundle({ dir = "" }) {
      for (const name of readdirSync(join(dir, "assets"))) {
        if (name.endsWith(".woff2")) continue;
        const path = join(dir, "assets", name);
        const content = readFileSync(path);
        writeFileSync(`${path}.gz`, gzipSync(content, { level: 9 }));
        writeFileSync(`${path}.br`, brotliCompressSync(content));
      }
    },
  };
}

/** The Open Font License must go wherever the typeface does. */
function typefaceLicence(): Plugin {
  const path = createRequire(import.meta.url).resolve("@fontsource-variable/baloo-2/LICENSE");
  return {
    name: "typeface-licence",
    generateBundle() {
      const source = readFileSync(path);
      this.emitFile({ type: "asset", fileName: "assets/baloo-2-LICENSE.txt", source });
    },
  };
}

const backend = "http://127.0.0.1:8080";

export default defineConfig({
  // Relative, so that the built folder works below any path of any host.
  base: "./",
  plugins: [typefaceLicence(), precompress()],
  resolve: {
    alias: [
      {
        find: /^\.\/from-json\.js$|^\.\/to-json\.js$/,
        replacement: join(import.meta.dirname, "src/api/no-json.ts"),
      },
    ],
  },
  build: {
    outDir: "../services/game/spoons_game/page",
    emptyOutDir: true,
    target: Object.entries(oldest).map(([browser, version]) => `${browser}${version}`),
    modulePreload: { polyfill: false },
  },
  server: { proxy: { "/api": backend, "/spoons.game": backend } },
});
