import type { VNode } from "preact";
import { interpolate } from "../i18n";

type Values = { name: string } & Record<string, string | number>;

/** Like `interpolate`, but puts each of `names` in a <bdi>, which a browser's translator skips. */
export function naming(template: string, values: Values): VNode {
  const parts = template.split(/(%\(name\)s)/);
  return (
    <span>
      {parts.map((part, index) =>
        index % 2 ? <bdi>{values.name}</bdi> : interpolate(part, values),
      )}
    </span>
  );
}
