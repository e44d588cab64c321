import { type ComponentChildren, render } from "preact";
import { gettext } from "../i18n";
import { Button, IconButton } from "./buttons";

let opened = 0;

/** Opens a modal dialog, and returns a function that closes it. Esc and the backdrop do too. */
export function openDialog(
  title: ComponentChildren,
  content: (close: () => void) => ComponentChildren,
  onClose?: () => void,
): () => void {
  const dialog = document.createElement("dialog");
  const titleId = `dialog-title-${++opened}`;
  const close = () => dialog.close();
  dialog.className = "dialog";
  dialog.setAttribute("aria-labelledby", titleId);
  // Ignore the second half of the double click that opened the dialog.
  dialog.addEventListener("mousedown", ({ target, detail }) => {
    if (target === dialog && detail < 2) close();
  });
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
      {content(close)}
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
    const content = (close: () => void) => (
      <>
        <p>{text}</p>
        <div class="dialog-actions">
          <Button data-autofocus={danger || undefined} onClick={close}>
            {gettext("Cancel")}
          </Button>
          <Button
            look={danger ? "danger" : "primary"}
            data-autofocus
            onClick={() => {
              close();
              resolve(true);
            }}
          >
            {action}
          </Button>
        </div>
      </>
    );
    openDialog(title, content, () => resolve(false));
  });
}
