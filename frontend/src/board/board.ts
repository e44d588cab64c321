import "./board.css";
import "./playable.css";
import { afterPaint } from "../after-paint";
import { element } from "../dom";
import { release, releaseUnlessDragged } from "./actions";
import { createAnnouncer, notePositionFor } from "./announcer";
import { anticipateView, notifyPageBeforeInput } from "./anticipation";
import { createButtons, labelButtons, placeButtons } from "./buttons";
import { createCallout } from "./callout";
import { fit, leaveRoom, mount, setGoal, showView } from "./display";
import { showHelp } from "./help";
import { clearHint, showHint } from "./hint";
import { listenToKeyboard } from "./keyboard";
import { listenToPointer } from "./pointer";
import { render, renderHighlights } from "./render";
import { createBoardState } from "./state";
import { describeChange, describeHint, describeTable, purposeText } from "./text";
import type { Board, BoardOptions } from "./types";

/** A playable table that fills `container`. */
export function createBoard(container: HTMLElement, options: BoardOptions): Board {
  const controls = element("div", { class: "board-controls" });
  const cover = element("div", { class: "board-cover", hidden: "" });
  const base = createBoardState(options.settings, options.noControls ? null : controls);
  const buttons = createButtons(base);
  const announcer = createAnnouncer(base);
  const callout = createCallout(base);
  const state = Object.assign(base, { announcer, options });
  const { root } = state;
  const relabel = () => labelButtons(state, buttons);
  root.classList.add("is-playable");
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", options.label ?? describeTable(null));
  root.append(cover, controls);

  function arrange(): void {
    // Two passes: a new width can rewrap the page's buttons, and their height affects the layout.
    for (let pass = 0; pass < 2 && fit(state); pass++) placeButtons(state, buttons);
    callout.place();
  }

  mount(state, container, arrange);
  const watcher = new ResizeObserver(() => requestAnimationFrame(arrange));
  watcher.observe(controls);
  state.lifetime.signal.addEventListener("abort", () => watcher.disconnect());
  relabel();
  notifyPageBeforeInput(state);
  controls.addEventListener("click", () => releaseUnlessDragged(state), { capture: true });
  listenToPointer(state);
  listenToKeyboard(state, buttons);

  return {
    controls,
    setView(view, motion = "move") {
      const change = showView(state, view, motion);
      if (change) afterPaint(relabel);
      else relabel();
      if (change && !state.covered) announcer.announce(describeChange(view, change, state.goal));
    },
    anticipate: (view, act) => anticipateView(state, view, act),
    showSteps(moves, act) {
      state.steps = moves;
      act();
      state.steps = [];
    },
    configure(settings) {
      state.settings = settings;
      arrange();
    },
    setGoal: (runs) => setGoal(state, runs),
    showHint(play, purpose, moves) {
      showHint(state, play);
      const { view, hint } = state;
      if (!view || !hint) return;
      const described = describeHint(view, hint, Boolean(options.onHint));
      if (purpose)
        announcer.say(purposeText(purpose, moves), notePositionFor(view, hint), described);
      else announcer.announce(described);
    },
    refuse(reason, play) {
      announcer.refuse(reason, !play ? "middle" : play[0] === "deal" ? "stock" : play[3]);
    },
    say: (message) => announcer.say(message, "middle"),
    showTip(tip) {
      callout.show(tip);
      if (tip) announcer.announce(tip.text);
    },
    spotlight(columns) {
      state.spotlit = columns;
      renderHighlights(state);
    },
    cover(content) {
      state.covered = content !== null;
      cover.hidden = content === null;
      cover.replaceChildren(...(content === null ? [] : [content]));
      if (state.covered) {
        announcer.hideNote();
        clearHint(state);
        release(state);
      }
      render(state);
      relabel();
    },
    setLocked(locked) {
      state.locked = locked;
      if (locked) release(state);
      relabel();
    },
    celebration: () => state.celebration,
    leaveRoom: (edges) => leaveRoom(state, edges),
    showHelp: () => showHelp(root, options),
    focus: () =>
      buttons.columns.find(({ tabIndex }) => tabIndex === 0)?.focus({ preventScroll: true }),
    destroy() {
      // The page's toasts move into an open dialog. Closing it moves them back.
      root.querySelector("dialog")?.close();
      state.lifetime.abort();
    },
  };
}
