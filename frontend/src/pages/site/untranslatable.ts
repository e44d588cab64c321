/** Names, seeds and codes, keys, and the table's figures. `translate="yes"` makes an exception. */
const UNTRANSLATABLE = ":is(bdi, code, kbd, .table-status dd):not([translate])";

function mark(root: Element): void {
  for (const found of [root, ...root.querySelectorAll(UNTRANSLATABLE)]) {
    if (found.matches(UNTRANSLATABLE)) found.setAttribute("translate", "no");
  }
}

/** Marks these elements `translate="no"`, now and whenever more are added. */
export function markUntranslatable(): void {
  mark(document.body);
  new MutationObserver((records) => {
    for (const { addedNodes } of records) {
      for (const node of addedNodes) if (node instanceof HTMLElement) mark(node);
    }
  }).observe(document.body, { childList: true, subtree: true });
}
