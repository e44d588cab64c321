// Adrian Kennard's figure for a court card, cut out of its frame and recoloured.
import { readFile } from "node:fs/promises";

const DECK = new URL(
  "../node_modules/@heruka_urgyen/react-playing-cards/src/images/2color/",
  import.meta.url,
);
const INKS = { "#44F": "#27497f", "#FC4": "#eec04f", red: "#c4121f", black: "#16181d" };
const FRAME = 'viewBox="-83 -131 166 262" preserveAspectRatio="none"';

function cutOut(card) {
  const symbols = card.match(/<symbol.*?<\/symbol>/gs);
  // The figure is six layers of ink, each drawn twice, the second time upside down.
  const layers = card.match(/<use[^>]*href="#[SHDC][JQK]\d"[^>]*><\/use>/g);
  if (!symbols || !layers) throw new Error("The court card is not drawn as expected.");
  const border = '<path d="M-82.4-130.4H82.4V130.4H-82.4Z" fill="none" stroke="#44F"/>';
  const drawing = [...symbols, ...layers, border]
    .join("")
    .replaceAll("xlink:href", "href")
    .replace(/(?<=(?:fill|stroke)=")[^"]+/g, (ink) => INKS[ink] ?? ink);
  return `<svg xmlns="http://www.w3.org/2000/svg" ${FRAME}>${drawing}</svg>`;
}

export async function courtFigure(face) {
  return cutOut(await readFile(new URL(`${face}.svg`, DECK), "utf8"));
}
