/** What a player consults during a game. It opens beside the cards, which shrink to make room. */

import { type ComponentChildren, render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { element } from "../dom";

interface Props {
  /** The `.game-table`. */
  table: HTMLElement;
  name: string;
  label: string;
  onEscape?(): void;
  /** Drawn once. Whatever changes must subscribe by itself. */
  children: ComponentChildren;
}

export function SidePanel({ table, name, label, onEscape, children }: Props) {
  useLayoutEffect(() => {
    const panel = element("section", { class: `table-side ${name}`, "aria-label": label });
    panel.addEventListener("keydown", ({ key }) => key === "Escape" && onEscape?.());
    render(children, table.appendChild(panel));
    return () => {
      render(null, panel);
      panel.remove();
    };
  }, []);
  return null;
}
