/** Names, seeds and codes, keys, and the table's figures. `translate="yes"` makes an exception. */
const VERBATIM = ":is(bdi, code, kbd, .table-status dd):not([translate])";

function mark(root: Element): void {
  for (const found of [root, ...root.querySelectorAll(VERBATIM)]) {
    if (found.matches(VERBATIM)) found.setAttribute("translate", "no");
  }
}

/** Marks these elements `translate="no"`, now and whenever more are added. */
export function keepFromTranslation(): void {
  mark(document.body);
  new MutationObserver((records) => {
    for (const { addedNodes } of records) {
      for (const node of addedNodes) if (node instanceof HTMLElement) mark(node);
    }
  }).observe(document.body, { childList: true, subtree: true });
}
