/** Where everything goes on a table of a given size. Pure arithmetic, in CSS pixels. */

import { COLUMNS, RUNS } from "./cards";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Room {
  width: number;
  height: number;
  leftHanded: boolean;
  /** The height of the page's buttons, or null on a table that has no place for any. */
  controlsHeight: number | null;
}

export interface Layout {
  width: number;
  height: number;
  /** Stock, runs and buttons stand in a rail beside the columns, or in a bar below them. */
  shelf: "rail" | "bar";
  cardWidth: number;
  cardHeight: number;
  /** Whether cards are wide enough for pips and court figures. */
  large: boolean;
  /** The space shared by the columns, and the distance from one column to the next. */
  field: Box;
  pitch: number;
  stock: Box;
  runs: Box;
  controls: Box;
  leftHanded: boolean;
}

const ASPECT = 1.4;
const LARGE_FROM = 54;
/** Two finger-sized buttons side by side. */
const RAIL_FOR_BUTTONS = 96;
export const STOCK_PACKETS = 5;

type Shelf = Pick<Layout, "cardWidth" | "field" | "stock" | "runs" | "controls">;

const heightOf = (cardWidth: number) => Math.round(cardWidth * ASPECT);
const whole = (width: number) => Math.max(Math.floor(width), 1);

function withRail({ width, height, controlsHeight }: Room): Shelf {
  const margin = Math.round(Math.min(width, height * 1.6) / 100);
  const top = controlsHeight !== null && height >= 480 ? Math.max(margin * 1.6, 22) : margin;
  const leastRail = controlsHeight === null ? 0 : RAIL_FOR_BUTTONS;
  const usable = width - 3 * margin;
  // Short windows get smaller cards, or a column of ordinary length would already be squeezed.
  const cardWidth = whole(Math.min(usable / 12.2, (usable - leastRail) / 10.9, height / 6.2));
  const cardHeight = heightOf(cardWidth);
  const rail = Math.max(leastRail, Math.round(cardWidth * 1.3));
  const fieldWidth = Math.min(usable - rail, cardWidth * 12.5);
  const left = Math.round((width - fieldWidth - margin - rail) / 2);
  const x = left + fieldWidth + margin;
  const controlsWidth = rail < 2 * RAIL_FOR_BUTTONS ? leastRail : rail;
  const stockY = height - margin - cardHeight;
  const controlsY = stockY - margin - (controlsHeight ?? 0);
  return {
    cardWidth,
    field: { x: left, y: top, width: fieldWidth, height: height - top - margin },
    stock: { x, y: stockY, width: rail, height: cardHeight },
    runs: { x, y: top, width: rail, height: Math.max(controlsY - margin - top, 0) },
    controls: {
      x: x + (rail - controlsWidth) / 2,
      y: controlsY,
      width: controlsWidth,
      height: controlsHeight ?? 0,
    },
  };
}

function withBar({ width, height, controlsHeight }: Room): Shelf {
  const gap = Math.max(width / 170 - 1, 1);
  const margin = Math.round(Math.max(width / 60, 4));
  const cardWidth = whole((width - gap) / COLUMNS - gap);
  const cardHeight = heightOf(cardWidth);
  const barY = height - margin - Math.max(cardHeight, controlsHeight ?? 0);
  const y = height - margin - cardHeight;
  const runs = { x: margin, y, width: Math.round(cardWidth * 2.1), height: cardHeight };
  const stockWidth = Math.round(cardWidth * 1.8);
  const stock = { x: width - margin - stockWidth, y, width: stockWidth, height: cardHeight };
  const controlsX = runs.x + runs.width + margin;
  const controlsY = barY + Math.max(cardHeight - (controlsHeight ?? 0), 0) / 2;
  return {
    cardWidth,
    field: { x: gap / 2, y: margin, width: width - gap, height: barY - 2 * margin },
    stock,
    runs,
    controls: {
      x: controlsX,
      y: controlsY,
      width: stock.x - margin - controlsX,
      height: controlsHeight ?? 0,
    },
  };
}

export function layoutFor(room: Room): Layout {
  const { width, height, leftHanded } = room;
  const shelf = width > height * 1.15 ? "rail" : "bar";
  const { cardWidth, field, stock, runs, controls } = (shelf === "rail" ? withRail : withBar)(room);
  const sided = (box: Box) => (leftHanded ? { ...box, x: width - box.x - box.width } : box);
  return {
    width,
    height,
    shelf,
    leftHanded,
    cardWidth,
    cardHeight: heightOf(cardWidth),
    large: cardWidth >= LARGE_FROM,
    pitch: field.width / COLUMNS,
    field: sided(field),
    stock: sided(stock),
    runs: sided(runs),
    controls: sided(controls),
  };
}

export function columnX({ field, pitch, cardWidth }: Layout, column: number): number {
  return Math.round(field.x + column * pitch + (pitch - cardWidth) / 2);
}

/** Where a completed run is kept: small, in a grid of eight, so that it cannot pass for a column. */
export function runBox({ runs, cardWidth }: Layout, run: number): Box {
  const gap = Math.max(Math.round(cardWidth * 0.06), 1);
  const widthIn = (across: number) =>
    Math.min(
      (runs.width + gap) / across - gap,
      ((runs.height + gap) / (RUNS / across) - gap) / ASPECT,
    );
  const across = widthIn(2) > widthIn(4) ? 2 : 4;
  const width = whole(Math.min(widthIn(across), cardWidth * 0.56));
  const height = heightOf(width);
  const left = runs.x + Math.round((runs.width + gap - across * (width + gap)) / 2);
  const [column, row] = [run % across, Math.floor(run / across)];
  return { x: left + column * (width + gap), y: runs.y + row * (height + gap), width, height };
}

/** How much of a covered face-up card must show for its rank and suit to be read. */
export function readableStep({ large, cardWidth }: Layout): number {
  return cardWidth * (large ? 0.3 : 0.47);
}

/** The distances between a column's cards. Face-down cards give up their room first. */
export function stepsIn(layout: Layout, down: number, up: number): { down: number; up: number } {
  const { cardWidth, cardHeight, large, field } = layout;
  const room = Math.max(field.height - cardHeight, 0);
  const covered = Math.max(up - 1, 0);
  // Small cards are spread wider than reading needs where there is height to spare: fingers aim better.
  const easyUp = cardWidth * (large ? 0.36 : layout.shelf === "bar" ? 0.68 : 0.5);
  const easyDown = cardWidth * (large ? 0.13 : 0.2);
  const leastDown = Math.min(cardWidth * 0.04, room / (down + covered + 1));
  const downStep = Math.max(Math.min((room - covered * easyUp) / (down || 1), easyDown), leastDown);
  return { down: downStep, up: Math.min((room - down * downStep) / (covered || 1), easyUp) };
}
