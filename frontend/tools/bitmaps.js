// Backs, felts and court figures are shipped as bitmaps, since a browser parses and paints an SVG
// image on the thread that takes input. `bitmap:NAME` is a court figure or a file of `DRAWINGS`.
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import sharp from "sharp";
import { courtFigure } from "./court-figures.js";

const DRAWINGS = new URL("../src/board/drawings/", import.meta.url);
const BOT_FACES = new URL("../../spider_site/static/site/bots/", import.meta.url);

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

/** The bots' faces for link previews, which the server draws with a library that reads no SVG. */
export async function botFaceFiles(outdir) {
  const file = async (name) => {
    const drawing = sharp(await readFile(new URL(name, BOT_FACES)), { density: 144 });
    const contents = await drawing.png({ palette: true }).toBuffer();
    return { path: join(outdir, `bot-${basename(name, ".svg")}.png`), contents };
  };
  return Promise.all((await readdir(BOT_FACES)).map(file));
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
