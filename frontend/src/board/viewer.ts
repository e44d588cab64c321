import "./board.css";
import { updateAttribute } from "../dom";
import { showHint } from "./hint";
import { createTableState } from "./state";
import { fit, mount, setGoal, showView } from "./table";
import type { Viewer, ViewerOptions } from "./types";
import { describeTable } from "./words";

/** A read-only table that fills `container`. */
export function createViewer(container: HTMLElement, options: ViewerOptions): Viewer {
  const table = createTableState({ ...options.settings, sound: false }, null);
  const label = (...parts: string[]) =>
    updateAttribute(table.root, "aria-label", [options.label, ...parts].filter(Boolean).join(". "));
  table.root.setAttribute("role", "img");
  label(describeTable(null));
  mount(table, container, () => fit(table));
  return {
    setView(view, motion = "move") {
      showView(table, view, motion);
      label(describeTable(view, table.goal));
    },
    configure(settings) {
      table.settings = { ...settings, sound: false };
      fit(table);
    },
    setGoal: (runs) => setGoal(table, runs),
    showHint: (play) => showHint(table, play),
    destroy: () => table.lifetime.abort(),
  };
}
