// Finds, in minified bundles, the features that a supported browser lacks according to MDN.
// esbuild and Lightning CSS rewrite syntax, but let `:has()` or `URL.parse()` through in silence.
import { createRequire } from "node:module";
import { oldest } from "./browsers.js";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Features that pages use where available, and work without. */
const OPTIONAL = new Set([
  "-webkit-tap-highlight-color",
  "-webkit-touch-callout",
  "cursor",
  "field-sizing",
  "forced-color-adjust",
  "grid-template-rows: subgrid",
  "navigator.share",
  "navigator.wakeLock",
  "resize",
  "scrollbar-width",
  "text-size-adjust",
]);
const isOptional = (feature) => OPTIONAL.has(feature) || OPTIONAL.has(feature.split(": ")[0]);

const GUARDED = /@supports[^{]*\{(?:[^{}]*\{[^{}]*\})*\}/g;
const CONDITIONS = /@(?:supports|media|container)[^{]*/g;

function* styleFeatures(text) {
  for (const [, name] of text.matchAll(/@([a-z-]+)/g)) yield [`@${name}`, css["at-rules"][name]];
  const rules = text.replace(GUARDED, "").replace(CONDITIONS, "");
  for (const [selectors] of rules.matchAll(/(?<=^|[{};])[^{};]*(?=\{)/g)) {
    for (const [written, name] of selectors.matchAll(/::?([a-z][a-z-]*)/g)) {
      yield [written, css.selectors[name]];
    }
  }
  for (const [, name, value] of rules.matchAll(/(?<=[{;])([\w-]+):([^{};]*)(?=[;}])/g)) {
    yield [name, css.properties[name]];
    for (const [, word, call] of value.matchAll(/(?<![\w#-])([a-z][\w-]*)(\()?/g)) {
      if (call) yield [`${word}()`, css.types[word] ?? css.types.color[word]];
      else yield [`${name}: ${word}`, css.properties[name]?.[word]];
    }
    for (const [, unit] of value.matchAll(/\d([a-z]+)/g)) yield [unit, css.types.length[unit]];
  }
}

/** Finds only globals and their members, since a minified variable's type is unknown. */
function* scriptFeatures(text) {
  const instances = { document: api.Document, navigator: api.Navigator, window: api.Window };
  for (const [, name] of text.matchAll(/(?<![\w$.])([a-zA-Z]{4,})\(/g)) {
    if (/^[A-Z]|[a-z][A-Z]/.test(name)) yield [name, api[name] ?? api.Window[name]];
  }
  for (const [written, owner, name] of text.matchAll(/(?<![\w$.])([a-zA-Z]{3,})\.(\w+)/g)) {
    const members = instances[owner] ?? javascript.builtins[owner];
    yield [written, members?.[name] ?? api[owner]?.[`${name}_static`]];
  }
}

function isLacking({ support }, browser, version) {
  const isAtMost = (release) =>
    release.replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;
  return ![support[browser.replace("ios_saf", "safari_ios")]]
    .flat()
    .some(
      ({ version_added: added, version_removed: removed, flags }) =>
        added && isAtMost(added) && !flags && !(removed && isAtMost(removed)),
    );
}

/** One line for each such feature in a bundle. */
export function tooNew(path, text) {
  const find = { css: styleFeatures, js: scriptFeatures }[path.split(".").at(-1)];
  const used = new Map([...(find?.(text) ?? [])].filter(([, data]) => data?.__compat));
  return [...used].flatMap(([name, { __compat }]) => {
    const lacking = Object.entries(oldest).filter((release) => isLacking(__compat, ...release));
    if (lacking.length === 0 || isOptional(name)) return [];
    return `${name} is missing from ${lacking.map((release) => release.join(" ")).join(", ")}`;
  });
}
