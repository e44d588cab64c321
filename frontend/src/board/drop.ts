import { COLUMNS } from "./cards";
import { columnX, type Layout } from "./layout";

/**
 * The column that dragged cards mean, from where their left edge is. Height does not matter, and a
 * legal column that they merely overlap wins over an illegal one that they cover. Null puts them back.
 */
export function dropColumn(
  layout: Layout,
  x: number,
  from: number,
  legal: number[],
): number | null {
  const distance = (column: number) => Math.abs(columnX(layout, column) - x) / layout.pitch;
  const nearestOf = (columns: number[]) => columns.toSorted((a, b) => distance(a) - distance(b))[0];
  const nearest = nearestOf([...Array(COLUMNS).keys()]) ?? from;
  const nearestLegal = nearestOf(legal);
  // Cards still mostly over their own column may be on their way back: ask for more overlap.
  const reach = nearest === from ? 0.65 : 0.95;
  if (nearestLegal !== undefined && distance(nearestLegal) < reach) return nearestLegal;
  return nearest === from || distance(nearest) > 1 ? null : nearest;
}
