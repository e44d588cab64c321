/** Over plain HTTP there is no `navigator.clipboard`, but the older command still works. */
export async function copyFrom(field: HTMLInputElement | HTMLTextAreaElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.hidden = false; // That command copies only what is on the screen.
    field.select();
    return document.execCommand("copy");
  }
}

/** Each button copies the field whose id is in `data-copies`, then shows its `data-copied` text. */
export function enableCopyButtons(): void {
  for (const button of document.querySelectorAll<HTMLButtonElement>("button[data-copies]")) {
    const field = document.querySelector<HTMLInputElement>(`#${button.dataset.copies}`);
    const label = button.querySelector("span");
    if (!field || !label) continue;
    const invitation = label.textContent;
    button.addEventListener("click", async () => {
      if (await copyFrom(field)) label.textContent = button.dataset.copied ?? invitation;
    });
    button.addEventListener("focus", () => {
      label.textContent = invitation;
    });
  }
}
