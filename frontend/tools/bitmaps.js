// Backs, felts and court figures are shipped as bitmaps, since a browser parses and paints an SVG
// image on the thread that takes input. `bitmap:NAME` is a court figure or a file of `DRAWINGS`.
import { readFile } from "node:fs/promises";
import sharp from "sharp";
import { courtFigure } from "./court-figures.js";

const DRAWINGS = new URL("../src/board/drawings/", import.meta.url);

// A drawing states its own size. Those of cards have enough pixels for a table on a 5K screen.
async function drawingOf(name) {
  if (!name.startsWith("court-")) return readFile(new URL(`${name}.svg`, DRAWINGS));
  const figure = await courtFigure(name.replace("court-", ""));
  return Buffer.from(figure.replace("<svg ", '<svg width="320" height="400" '));
}

async function bitmapOf(name) {
  const picture = sharp(await drawingOf(name));
  return picture.webp({ quality: 75, alphaQuality: 50, smartSubsample: true }).toBuffer();
}

export const bitmaps = {
  name: "bitmaps",
  setup(build) {
    build.onResolve({ filter: /^bitmap:/ }, ({ path }) => {
      const name = path.slice("bitmap:".length);
      return { path: `${name}.webp`, namespace: "bitmap", pluginData: name };
    });
    build.onLoad({ filter: /./, namespace: "bitmap" }, async ({ pluginData: name }) => ({
      contents: await bitmapOf(name),
      loader: "file",
    }));
  },
};
