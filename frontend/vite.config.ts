import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build, defineConfig, type Plugin } from "vite";
import oldest from "./oldest-browsers.json" with { type: "json" };

/** Servers send these as they are, which is smaller and cheaper than compressing each time. */
function precompress(): Plugin {
  return {
    name: "precompress",
    writeBundle({ dir = "" }, bundle) {
      for (const name of readdirSync(join(dir, "assets"))) {
        if (!(`assets/${name}` in bundle) || name.endsWith(".woff2")) continue;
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

const REPLACED = ["platform/storage", "identity/token", "net/authorized"];

/** Keeps the frame from the page's storage and players. `checks/embed.test.ts` holds it to that. */
function standIns(): Plugin {
  return {
    name: "stand-ins",
    enforce: "pre",
    async resolveId(source, importer) {
      const { id = "" } = (await this.resolve(source, importer)) ?? {};
      const isReplaced = REPLACED.some((path) => id.endsWith(`/src/${path}.ts`));
      return isReplaced ? join(import.meta.dirname, "src/embed/stand-ins", basename(id)) : null;
    },
  };
}

/** Builds the frame after the page, into whichever folder that went to. */
function thenTheFrame(): Plugin {
  return {
    name: "then-the-frame",
    writeBundle: {
      sequential: true,
      async handler({ dir }) {
        const { root, logLevel } = this.environment.config;
        await build({ root, logLevel, mode: "embed", build: { outDir: dir } });
      },
    },
  };
}

const backend = "http://127.0.0.1:8080";

export default defineConfig(({ mode }) => ({
  // Relative, so that the built folder works below any path of any host.
  base: "./",
  plugins: [precompress(), mode === "embed" ? standIns() : [typefaceLicence(), thenTheFrame()]],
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
    emptyOutDir: mode !== "embed",
    rolldownOptions: { input: mode === "embed" ? "embed.html" : "index.html" },
    target: Object.entries(oldest).map(([browser, version]) => `${browser}${version}`),
    modulePreload: { polyfill: false },
  },
  server: { proxy: { "/api": backend, "/spoons.game": backend } },
}));
