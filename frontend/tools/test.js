// Bundles tests/**/*.test.ts and runs them on Node's test runner. Arguments filter by path.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const tests = fileURLToPath(new URL("../tests", import.meta.url));
const filters = process.argv.slice(2);
const sources = readdirSync(tests, { recursive: true })
  .filter((path) => /\.test\.tsx?$/.test(path))
  .filter((path) => filters.length === 0 || filters.some((filter) => path.includes(filter)));
if (sources.length === 0) throw new Error("No test file matches.");

const outdir = mkdtempSync(join(tmpdir(), "spider-tests-"));
try {
  await build({
    entryPoints: sources.map((path) => join(tests, path)),
    outdir,
    outbase: tests,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    platform: "node",
    format: "esm",
    sourcemap: "inline",
    loader: { ".css": "empty" },
  });
  const bundles = sources.map((path) => join(outdir, path.replace(/\.tsx?$/, ".mjs")));
  const command = ["--enable-source-maps", "--test", "--test-reporter=spec", ...bundles];
  process.exitCode = spawnSync(process.execPath, command, { stdio: "inherit" }).status ?? 1;
} finally {
  rmSync(outdir, { recursive: true });
}
