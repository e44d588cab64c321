import "./board.css";
import "./play.css";
import { afterPaint } from "../after-paint";
import { element } from "../dom";
import { release, releaseUnlessDragged } from "./actions";
import { anticipateView, handOverBeforeInput } from "./anticipation";
import { createButtons, labelButtons, placeButtons } from "./buttons";
import { showHelp } from "./help";
import { clearHint, showHint } from "./hint";
import { listenToKeyboard } from "./keyboard";
import { listenToPointer } from "./pointer";
import { render } from "./render";
import { createTableState } from "./state";
import { fit, mount, setGoal, showView } from "./table";
import type { Board, BoardOptions } from "./types";
import { createVoice, placeClearOf } from "./voice";
import { describeChange, describeHint, describeTable, purposeText } from "./words";

/** A playable table that fills `container`. */
export function createBoard(container: HTMLElement, options: BoardOptions): Board {
  const controls = element("div", { class: "board-controls" });
  const cover = element("div", { class: "board-cover", hidden: "" });
  const base = createTableState(options.settings, controls);
  const buttons = createButtons(base);
  const voice = createVoice(base);
  const table = Object.assign(base, { voice, options });
  const { root } = table;
  const relabel = () => labelButtons(table, buttons);
  root.classList.add("is-playable");
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", options.label ?? describeTable(null));
  root.append(cover, controls);

  function arrange(): void {
    // Two passes: a new width can rewrap the page's buttons, and their height affects the layout.
    for (let pass = 0; pass < 2 && fit(table); pass++) placeButtons(table, buttons);
  }

  mount(table, container, arrange);
  const watcher = new ResizeObserver(() => requestAnimationFrame(arrange));
  watcher.observe(controls);
  table.lifetime.signal.addEventListener("abort", () => watcher.disconnect());
  relabel();
  handOverBeforeInput(table);
  controls.addEventListener("click", () => releaseUnlessDragged(table), { capture: true });
  listenToPointer(table);
  listenToKeyboard(table, buttons);

  return {
    controls,
    setView(view, motion = "move") {
      const change = showView(table, view, motion);
      if (change) afterPaint(relabel);
      else relabel();
      if (change && !table.covered) voice.announce(describeChange(view, change, table.goal));
    },
    anticipate: (view, act) => anticipateView(table, view, act),
    configure(settings) {
      table.settings = settings;
      arrange();
    },
    setGoal: (runs) => setGoal(table, runs),
    showHint(play, purpose, moves) {
      showHint(table, play);
      const { view, hint } = table;
      if (!view || !hint) return;
      const described = describeHint(view, hint);
      if (purpose) voice.say(purposeText(purpose, moves), placeClearOf(view, hint), described);
      else voice.announce(described);
    },
    refuse(reason, play) {
      voice.refuse(reason, !play ? "middle" : play[0] === "deal" ? "stock" : play[3]);
    },
    say: (message) => voice.say(message, "middle"),
    cover(content) {
      table.covered = content !== null;
      cover.hidden = content === null;
      cover.replaceChildren(...(content === null ? [] : [content]));
      if (table.covered) {
        voice.hush();
        clearHint(table);
        release(table);
      }
      render(table);
      relabel();
    },
    setLocked(locked) {
      table.locked = locked;
      if (locked) release(table);
      relabel();
    },
    showHelp: () => showHelp(root, options),
    focus: () =>
      buttons.columns.find(({ tabIndex }) => tabIndex === 0)?.focus({ preventScroll: true }),
    destroy() {
      // The page's toasts move into an open dialog. Closing it moves them back.
      root.querySelector("dialog")?.close();
      table.lifetime.abort();
    },
  };
}
