// Bundles the service worker, with the list of files that it caches for the offline page.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { esbuildTarget } from "./browsers.js";

const ENTRIES = ["site-css", "site", "offline"];
/** Files with no hash in their names, which need a revision. */
const PLAIN_FILES = ["site/icons.svg", "site/icon-64.png"];

/** Adds an output to `found`, with its styles and every chunk and image that they import. */
function reach(outputs, path, found) {
  if (!outputs[path] || found.has(path)) return;
  found.add(path);
  const { imports, cssBundle } = outputs[path];
  for (const next of [cssBundle, ...imports.map((one) => one.path)]) reach(outputs, next, found);
}

function cachedFiles(outdir, entries, outputs) {
  const found = new Set();
  for (const [path, { entryPoint }] of Object.entries(outputs)) {
    if (ENTRIES.includes(entries.get(entryPoint))) reach(outputs, path, found);
  }
  const revisionOf = (name) =>
    createHash("sha256")
      .update(readFileSync(join(outdir, "..", name)))
      .digest("hex")
      .slice(0, 12);
  return [
    ...[...found].map((path) => ({ url: `/static/built/${basename(path)}`, revision: null })),
    ...PLAIN_FILES.map((name) => ({ url: `/static/${name}`, revision: revisionOf(name) })),
  ];
}

export async function buildServiceWorker(root, outdir, entries, outputs) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ["src/offline/worker/main.ts"],
    outfile: join(outdir, "service-worker.js"),
    bundle: true,
    minify: true,
    target: esbuildTarget,
    define: { CACHED_FILES: JSON.stringify(cachedFiles(outdir, entries, outputs)) },
    write: false,
    logLevel: "warning",
  });
  return outputFiles;
}
