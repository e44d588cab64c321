// The oldest supported browsers, from the browserslist in package.json, as each tool wants them.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import browserslist from "browserslist";
import { browserslistToTargets, Features, transform } from "lightningcss";

// The list names exact versions, so outdated usage data does not matter.
process.env.BROWSERSLIST_IGNORE_OLD_DATA = "true";
const supported = browserslist(undefined, { path: fileURLToPath(new URL("..", import.meta.url)) });

/** Versions by browser. browserslist gives each browser's oldest last. */
export const oldest = Object.fromEntries(supported.map((release) => release.split(/[ -]/)));

export const esbuildTarget = Object.entries(oldest).map(
  ([browser, version]) => browser.replace("ios_saf", "ios") + version,
);

/** Adds the prefixes that those browsers need, and rewrites the syntax that they lack. */
export const stylesForOldest = {
  name: "styles-for-oldest",
  setup(build) {
    // The polyfill for light-dark() follows the stylesheet's scheme, not the active one.
    const options = { targets: browserslistToTargets(supported), exclude: Features.LightDark };
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const source = { filename: path, code: await readFile(path) };
      const { code, warnings } = transform({ ...source, ...options });
      const errors = warnings.map(({ message, loc }) => ({
        text: message,
        location: { file: path, line: loc.line },
      }));
      return { contents: code, loader: "css", errors };
    });
  },
};
