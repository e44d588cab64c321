/** Shape and fill alone tell the first 52 marks apart; with colour, the first 468. */

/** Outlines on a grid of 24. */
export const SHAPES = {
  circle: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z",
  triangle: "M12 3l10 17H2z",
  star: "M12 2l2.9 6.7 7.1.6-5.4 4.8 1.6 7.1-6.2-3.7-6.2 3.7 1.6-7.1L2 9.3l7.1-.6z",
  heart: "M12 21l-8-8.5A5.2 5.2 0 0 1 12 6a5.2 5.2 0 0 1 8 6.5z",
  diamond: "M12 2l9 10-9 10-9-10z",
  plus: "M8.5 2.5h7v6h6v7h-6v6h-7v-6h-6v-7h6z",
  moon: "M18 3.5a10 10 0 1 0 0 17 9 9 0 0 1 0-17z",
  bolt: "M15 2L4 14h6l-1 8 11-12h-6z",
  house: "M12 2.5l9 8V21H3V10.5z",
  hourglass: "M4 3h16l-6 9 6 9H4l6-9z",
  drop: "M12 2l6 9.5a6.8 6.8 0 1 1-12 0z",
  arrow: "M12 22L2 11h6V3h8v8h6z",
  bow: "M2 5l10 5 10-5v14l-10-5-10 5z",
};

const SHAPE_NAMES = Object.keys(SHAPES) as (keyof typeof SHAPES)[];
const FILLS = ["solid", "hollow", "tile", "half"] as const;
/** Must match mark.css, and share no factor with the numbers of shapes and fills. */
const COLOURS = 9;

/** Marks count from 1. Those who join one after another differ in both shape and colour. */
export function markDesign(mark: number) {
  const index = Math.max(mark - 1, 0);
  return {
    shape: SHAPE_NAMES[index % SHAPE_NAMES.length] ?? "circle",
    fill: FILLS[Math.floor(index / SHAPE_NAMES.length) % FILLS.length] ?? "solid",
    colour: index % COLOURS,
  };
}
