/** Where everything goes on a table of a given size. Pure arithmetic, in CSS pixels. */

import { COLUMNS, RUNS } from "./cards";
import { type FaceMetrics, faceMetricsFor, type Index, ORNATE_FROM } from "./face-metrics";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface LayoutOptions {
  width: number;
  height: number;
  leftHanded?: boolean;
  largePrint?: boolean;
  /** Leaves room for a number above each column. */
  numbered?: boolean;
  /** The height of the page's buttons, or null on a read-only board. */
  controlsHeight: number | null;
}

export interface Layout extends FaceMetrics {
  width: number;
  height: number;
  /** The stock, runs and buttons go in a rail beside the columns, or in a bar below them. */
  shelf: "rail" | "bar";
  /** The space shared by the columns, and the distance from one column to the next. */
  field: Box;
  pitch: number;
  stock: Box;
  runs: Box;
  controls: Box;
  leftHanded: boolean;
}

const ASPECT = 1.4;
const TALL_ASPECT = 1.62;
/** Ten columns fix a phone's card width, so large print can only grow downwards. */
const TALL_LARGE_ASPECT = 2.1;
/** The width of two finger-sized buttons with labels. */
const RAIL_FOR_BUTTONS = 116;
const ROOM_FOR_NUMBERS = 15;
export const STOCK_PACKETS = 5;

type Shelf = Pick<Layout, "cardWidth" | "cardHeight" | "field" | "stock" | "runs" | "controls">;

const heightOf = (cardWidth: number) => Math.round(cardWidth * ASPECT);
const whole = (width: number) => Math.max(Math.floor(width), 1);

function withRail({ width, height, controlsHeight }: LayoutOptions): Shelf {
  const margin = Math.round(Math.min(width, height * 1.6) / 100);
  const top = controlsHeight !== null && height >= 480 ? Math.max(margin * 1.6, 22) : margin;
  const leastRail = controlsHeight === null ? 0 : RAIL_FOR_BUTTONS;
  const usable = width - 3 * margin;
  // Short windows get smaller cards, so that an ordinary column fits without squeezing.
  const cardWidth = whole(Math.min(usable / 12.2, (usable - leastRail) / 10.9, height / 6.2));
  const cardHeight = heightOf(cardWidth);
  const rail = Math.max(leastRail, Math.round(cardWidth * 1.3));
  const fieldWidth = Math.min(usable - rail, cardWidth * 12.5);
  const left = Math.round((width - fieldWidth - margin - rail) / 2);
  const x = left + fieldWidth + margin;
  const stockY = height - margin - cardHeight;
  const controlsY = stockY - margin - (controlsHeight ?? 0);
  return {
    cardWidth,
    cardHeight,
    field: { x: left, y: top, width: fieldWidth, height: height - top - margin },
    stock: { x, y: stockY, width: rail, height: cardHeight },
    runs: { x, y: top, width: rail, height: Math.max(controlsY - margin - top, 0) },
    controls: { x, y: controlsY, width: rail, height: controlsHeight ?? 0 },
  };
}

function withBar({ width, height, largePrint, controlsHeight }: LayoutOptions): Shelf {
  const gap = Math.max(width / 170 - 1, 1);
  const margin = Math.round(Math.max(width / 60, 4));
  const cardWidth = whole((width - gap) / COLUMNS - gap);
  const tall = cardWidth < ORNATE_FROM && height > width * 1.2;
  const tallAspect = largePrint ? TALL_LARGE_ASPECT : TALL_ASPECT;
  const cardHeight = Math.round(cardWidth * (tall ? tallAspect : ASPECT));
  const barY = height - margin - Math.max(cardHeight, controlsHeight ?? 0);
  const y = height - margin - cardHeight;
  const runs = { x: margin, y, width: Math.round(cardWidth * 1.9), height: cardHeight };
  const stockWidth = Math.round(cardWidth * 1.65);
  const stock = { x: width - margin - stockWidth, y, width: stockWidth, height: cardHeight };
  const controlsX = runs.x + runs.width + margin;
  const controlsY = barY + Math.max(cardHeight - (controlsHeight ?? 0), 0) / 2;
  return {
    cardWidth,
    cardHeight,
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

export function layoutFor(room: LayoutOptions): Layout {
  const { width, height, leftHanded = false, largePrint = false } = room;
  const shelf = width > height * 1.15 ? "rail" : "bar";
  const arrange = shelf === "rail" ? withRail : withBar;
  const { cardWidth, cardHeight, field, stock, runs, controls } = arrange(room);
  const sided = (box: Box) => (leftHanded ? { ...box, x: width - box.x - box.width } : box);
  const top = Math.max(field.y, room.numbered ? ROOM_FOR_NUMBERS : 0);
  return {
    width,
    height,
    shelf,
    leftHanded,
    ...faceMetricsFor(cardWidth, cardHeight, largePrint),
    pitch: field.width / COLUMNS,
    field: sided({ ...field, y: top, height: field.height - (top - field.y) }),
    stock: sided(stock),
    runs: sided(runs),
    controls: sided(controls),
  };
}

export function columnX({ field, pitch, cardWidth }: Layout, column: number): number {
  return Math.round(field.x + column * pitch + (pitch - cardWidth) / 2);
}

/** A completed run's box: small and in a grid of eight, so that it does not look like a column. */
export function runBox({ runs, cardWidth, cardHeight }: Layout, run: number): Box {
  const aspect = cardHeight / cardWidth;
  const gap = Math.max(Math.round(cardWidth * 0.06), 1);
  const widthIn = (across: number) =>
    Math.min(
      (runs.width + gap) / across - gap,
      ((runs.height + gap) / (RUNS / across) - gap) / aspect,
    );
  const across = widthIn(2) > widthIn(4) ? 2 : 4;
  const width = whole(Math.min(widthIn(across), cardWidth * 0.56));
  const height = Math.round(width * aspect);
  const left = runs.x + Math.round((runs.width + gap - across * (width + gap)) / 2);
  const [column, row] = [run % across, Math.floor(run / across)];
  return { x: left + column * (width + gap), y: runs.y + row * (height + gap), width, height };
}

/** The gaps after face-down and face-up cards, and the index size that fits in the face-up gap. */
interface Spacing {
  down: number;
  up: number;
  index: Index;
}

/**
 * The widest spacing at which a column fits. It shrinks in stages: first the backs, then the faces
 * down to their index, then the backs to a sliver, and last the index.
 */
export function spacingIn(layout: Layout, down: number, up: number): Spacing {
  const { cardWidth, cardHeight, deck, field, indexes, tall } = layout;
  const room = Math.max(field.height - cardHeight, 0);
  const covered = Math.max(up - 1, 0);
  const wide = Math.min(
    field.height / 15,
    cardWidth * (tall ? 1.15 : deck === "ornate" ? 0.28 : 0.4),
  );
  const sliver = Math.min(cardWidth * 0.04, room / (down + covered + 1));
  const whole = indexes.filter(({ height }) => height === indexes[0].height);
  const stage = (step: number) => (index: Index) => ({ down: step, up: index.step, index });
  const fitting = [
    stage(wide)(indexes[0]),
    ...whole.map(stage(wide * 0.4)),
    ...indexes.slice(whole.length - 1).map(stage(sliver)),
  ].find((steps) => down * steps.down + covered * steps.up <= room);
  const index = indexes.at(-1) ?? indexes[0];
  return fitting ?? { down: sliver, up: (room - down * sliver) / covered, index };
}
