/** Nobody scrolls a television, so a longer list takes more columns and smaller type. */

export const MAX_NAMES = 50;

/** The rows per column, and the CSS variables from which screen.css sizes the text. */
export function columnsFor(count: number, { most, rows }: { most: number; rows: number }) {
  const shown = Math.min(count, MAX_NAMES);
  const across = Math.min(Math.ceil(shown / rows), most) || 1;
  const down = Math.ceil(shown / across) || 1;
  return { down, style: { "--across": across, "--down": down } };
}
