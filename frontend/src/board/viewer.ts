import "./board.css";
import { updateAttribute } from "../dom";
import { fit, mount, setGoal, showView } from "./display";
import { showHint } from "./hint";
import { createBoardState } from "./state";
import { describeTable } from "./text";
import type { Viewer, ViewerOptions } from "./types";

/** A read-only table that fills `container`. */
export function createViewer(container: HTMLElement, options: ViewerOptions): Viewer {
  const state = createBoardState({ ...options.settings, sound: false }, null);
  if (options.marks) state.marked = options.marks;
  state.root.classList.toggle("is-numbered", options.numbered ?? false);
  const label = (...parts: string[]) =>
    updateAttribute(state.root, "aria-label", [options.label, ...parts].filter(Boolean).join(". "));
  state.root.setAttribute("role", "img");
  label(describeTable(null));
  mount(state, container, () => fit(state));
  return {
    setView(view, motion = "move") {
      showView(state, view, motion);
      label(describeTable(view, state.goal));
    },
    configure(settings) {
      state.settings = { ...settings, sound: false };
      fit(state);
    },
    setGoal: (runs) => setGoal(state, runs),
    showHint: (play) => showHint(state, play),
    destroy: () => state.lifetime.abort(),
  };
}
