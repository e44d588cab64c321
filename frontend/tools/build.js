// Bundles every page into spider_site/static/built/, with a manifest for Django to read.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { brotliCompress, gzip } from "node:zlib";
import { build } from "esbuild";
import { bitmaps, botFaceFiles } from "./bitmaps.js";
import { esbuildTarget, stylesForOldest } from "./browsers.js";
import { tooNew } from "./compatibility.js";
import { buildServiceWorker } from "./service-worker.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const outdir = resolve(root, "../spider_site/static/built");

/** Entry names by source path, written as esbuild reports it. */
function findEntries() {
  const pages = readdirSync(join(root, "src/pages"));
  const candidates = [
    ["src/styles/site.css", "site-css"],
    ...pages.flatMap((page) => ["ts", "tsx"].map((ext) => [`src/pages/${page}/main.${ext}`, page])),
  ];
  return new Map(candidates.filter(([path]) => existsSync(join(root, path))));
}

function staticImports(outputs, path, found = new Set()) {
  for (const imported of outputs[path].imports) {
    if (imported.kind === "import-statement" && !found.has(imported.path)) {
      staticImports(outputs, imported.path, found.add(imported.path));
    }
  }
  return found;
}

function manifestOf(entries, outputs) {
  const address = (path) => (path ? `built/${basename(path)}` : null);
  const manifest = {};
  for (const [path, { entryPoint, cssBundle }] of Object.entries(outputs)) {
    if (!entries.has(entryPoint)) continue;
    const isScript = path.endsWith(".js");
    manifest[entries.get(entryPoint)] = {
      js: isScript ? address(path) : null,
      css: address(isScript ? cssBundle : path),
      preload: [...staticImports(outputs, path)].map(address),
    };
  }
  return manifest;
}

async function writeWithCompressedCopies({ path, contents }) {
  writeFileSync(path, contents);
  if (!/\.(js|css|svg)$/.test(path)) return;
  writeFileSync(`${path}.gz`, await promisify(gzip)(contents, { level: 9 }));
  writeFileSync(`${path}.br`, await promisify(brotliCompress)(contents));
}

function bundle(group) {
  return build({
    absWorkingDir: root,
    entryPoints: group.map(([path, name]) => ({ in: path, out: name })),
    outdir,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    charset: "utf8",
    target: esbuildTarget,
    entryNames: "[name]-[hash]",
    chunkNames: "chunk-[hash]",
    assetNames: "[name]-[hash]",
    loader: { ".svg": "file" },
    plugins: [bitmaps, stylesForOldest],
    metafile: true,
    write: false,
    logLevel: "warning",
  }).catch(() => process.exit(1)); // esbuild has already printed the errors.
}

const entries = findEntries();
// /play/ and the site-wide script that it loads are bundled alone. Sharing chunks with the other
// pages would split the most visited page into twenty files that compress poorly.
const isAlone = ([, name]) => name === "play" || name === "site";
const sharing = [...entries].filter((entry) => !isAlone(entry));
const groups = [...[...entries].filter(isAlone).map((entry) => [entry]), sharing];
const built = await Promise.all(groups.map(bundle));
const byPath = new Map(built.flatMap((one) => one.outputFiles).map((file) => [file.path, file]));
const outputFiles = [...byPath.values()];
const metafile = { outputs: Object.assign({}, ...built.map((one) => one.metafile.outputs)) };
outputFiles.push(...(await buildServiceWorker(root, outdir, entries, metafile.outputs)));

const faults = outputFiles.flatMap(({ path, text }) =>
  tooNew(path, text).map((fault) => `${basename(path)}: ${fault}`),
);
if (faults.length > 0) {
  console.error(`${faults.join("\n")}\nSee docs/developers/architecture.md#supported-browsers.`);
  process.exit(1);
}

outputFiles.push(...(await botFaceFiles(outdir)));
rmSync(outdir, { recursive: true, force: true });
mkdirSync(outdir, { recursive: true });
await Promise.all(outputFiles.map(writeWithCompressedCopies));
const manifest = manifestOf(entries, metafile.outputs);
writeFileSync(join(outdir, "manifest.json"), `${JSON.stringify(manifest, null, 2)}\n`);
