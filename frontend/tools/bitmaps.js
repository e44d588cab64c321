// Backs, felts and court figures are shipped as bitmaps, since a browser parses and paints an SVG
// image on the thread that takes input. `bitmap:NAME` is a court figure or a file of `DRAWINGS`.
import { readFile } from "node:fs/promises";
import sharp from "sharp";
import { courtFigure } from "./court-figures.js";

const DRAWINGS = new URL("../src/board/drawings/", import.meta.url);

// Each drawing sets its own size. Card drawings have enough pixels for a 5K screen.
async function drawingBitmap(name) {
  const drawing = await readFile(new URL(`${name}.svg`, DRAWINGS));
  // Line art in one or two colours stays sharp with a small palette, and compresses best.
  const reduced = await sharp(drawing).png({ colours: 16, dither: 0 }).toBuffer();
  return sharp(reduced).webp({ lossless: true, effort: 6 }).toBuffer();
}

async function figureBitmap(face) {
  const figure = (await courtFigure(face)).replace("<svg ", '<svg width="320" height="400" ');
  const options = { quality: 75, alphaQuality: 50, smartSubsample: true };
  return sharp(Buffer.from(figure)).webp(options).toBuffer();
}

const made = new Map();

function bitmapOf(name) {
  const face = name.match(/^court-(..)$/)?.[1];
  if (!made.has(name)) made.set(name, face ? figureBitmap(face) : drawingBitmap(name));
  return made.get(name);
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
