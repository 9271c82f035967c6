// Usage: node build.mjs [OUTPUT_FOLDER]
import { cp, rm } from "node:fs/promises";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "dist";

await rm(outdir, { recursive: true, force: true });
await cp("static", outdir, { recursive: true });
await build({
  entryPoints: {
    background: "src/background/index.ts",
    page: "src/page/index.ts",
    shim: "src/shim/index.ts",
    unattended: "src/shim/unattended.ts",
    recorder: "src/recorder/index.ts",
    "recorder-dialogs": "src/recorder/dialogs.ts",
    offscreen: "src/offscreen/index.ts",
    popup: "src/ui/popup.tsx",
    settings: "src/ui/settings.tsx",
    pair: "src/ui/pair.tsx",
    ui: "src/ui/styles/index.css",
  },
  outdir,
  bundle: true,
  // A page parses its script anew each time that a run first needs it.
  minify: true,
  target: "chrome121",
  logLevel: "warning",
});
