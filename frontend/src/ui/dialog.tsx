import { type ComponentChildren, render } from "preact";
import { element, ignoreHeldEnter } from "../dom";
import { gettext } from "../i18n";
import { Button, IconButton } from "./buttons";

/** Makes a click handler that closes the dialog, then calls `act`. */
type CloseThen = (act: () => unknown) => () => void;

let opened = 0;

/** Opens a modal dialog, and returns a function that closes it. Esc and the backdrop do too. */
export function openDialog(
  title: ComponentChildren,
  content: (close: () => void, closeThen: CloseThen) => ComponentChildren,
  onClose?: () => void,
): () => void {
  const titleId = `dialog-title-${++opened}`;
  const dialog = element("dialog", { class: "dialog", "aria-labelledby": titleId });
  const close = () => dialog.close();
  const closeThen: CloseThen = (act) => () => {
    close();
    act();
  };
  // Ignore the second half of the double click that opened the dialog.
  dialog.addEventListener("mousedown", ({ target, detail }) => {
    if (target === dialog && detail < 2) close();
  });
  dialog.addEventListener("keydown", ignoreHeldEnter);
  dialog.addEventListener("close", () => {
    render(null, dialog);
    dialog.remove();
    onClose?.();
  });
  render(
    <div class="dialog-content">
      <div class="dialog-head">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon="close" label={gettext("Close")} onClick={close} />
      </div>
      {content(close, closeThen)}
    </div>,
    dialog,
  );
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector<HTMLElement>("[data-autofocus]")?.focus({ preventScroll: true });
  return close;
}

interface Question {
  title: string;
  text: string;
  /** The label of the button that says yes. */
  action: string;
  danger?: boolean;
}

export function confirmDialog({ title, text, action, danger }: Question): Promise<boolean> {
  return new Promise((resolve) => {
    const content = (close: () => void, closeThen: CloseThen) => (
      <>
        <p>{text}</p>
        <div class="dialog-actions">
          <Button data-autofocus={danger || undefined} onClick={close}>
            {gettext("Cancel")}
          </Button>
          <Button
            variant={danger ? "danger" : "primary"}
            data-autofocus
            onClick={closeThen(() => resolve(true))}
          >
            {action}
          </Button>
        </div>
      </>
    );
    openDialog(title, content, () => resolve(false));
  });
}
