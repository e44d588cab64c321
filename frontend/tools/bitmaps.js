// Drawings that cards show as backgrounds are shipped as bitmaps, since a browser parses and paints
// an SVG image on the thread that takes input. `bitmap:NAME` is one of the pictures named here.
import { readFile } from "node:fs/promises";
import sharp from "sharp";
import { courtFigure } from "./court-figures.js";

const BACK = new URL("../src/board/back.svg", import.meta.url);
// The sizes have enough pixels for a table that fills a 5K screen.
const atSize = (drawing, width, height) =>
  sharp(Buffer.from(drawing.replace("<svg ", `<svg width="${width}" height="${height}" `)));

async function bitmapOf(name) {
  const picture =
    name === "back"
      ? atSize(await readFile(BACK, "utf8"), 400, 560)
      : atSize(await courtFigure(name.replace("court-", "")), 320, 400);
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
