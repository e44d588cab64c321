/**
 * A browser's translator replaces each text node with its own, while Preact keeps writing to the
 * original. So the original is put back whenever it changes, and is then translated again.
 */
import { options } from "preact";

/** For each replaced text node: the translator's node, and all the text nodes that it replaced. */
const swaps = new WeakMap<Node, { standIn: ChildNode; texts: Text[] }>();

function putBack(text: Node): void {
  const swap = swaps.get(text);
  if (swap && !text.parentNode) swap.standIn.replaceWith(...swap.texts);
}

const rewrites = new MutationObserver((records) => {
  for (const { target } of records) putBack(target);
});

function noteSwaps(records: MutationRecord[]): void {
  let swap: { standIn: ChildNode; texts: Text[] } | undefined;
  for (const { target, addedNodes, removedNodes } of records) {
    if (addedNodes[0]) swap = { standIn: addedNodes[0] as ChildNode, texts: [] };
    if (swap?.standIn.parentNode !== target) continue;
    for (const node of removedNodes) {
      if (!(node instanceof Text) || node.parentNode) continue;
      swap.texts.push(node);
      swaps.set(node, swap);
      rewrites.observe(node, { characterData: true });
    }
  }
}

new MutationObserver(noteSwaps).observe(document.body, { childList: true, subtree: true });

// Also put back a text that Preact is about to remove, or its translation would stay for ever.
const { unmount } = options;
options.unmount = (vnode) => {
  const { __e: node } = vnode as { __e?: Node | null };
  if (node) putBack(node);
  unmount?.(vnode);
};
