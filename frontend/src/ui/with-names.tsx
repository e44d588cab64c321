import type { VNode } from "preact";
import type { Values } from "../i18n";
import { interpolate } from "../i18n";

/** Like `interpolate`, but puts each of `names` in a <bdi>, which a browser's translator skips. */
export function withNames(
  template: string,
  names: Record<string, string | VNode>,
  values: Values = {},
): VNode {
  const parts = template.split(new RegExp(`%\\((${Object.keys(names).join("|")})\\)s`));
  const isolated = (name?: string | VNode) => (typeof name === "string" ? <bdi>{name}</bdi> : name);
  return (
    <span>
      {parts.map((part, index) => (index % 2 ? isolated(names[part]) : interpolate(part, values)))}
    </span>
  );
}
