/**
 * A browser that translates the page swaps each text node for a node of its own, and Preact goes on
 * writing to the one that it made. So that one is put back when it changes, to be translated anew.
 */
import { options } from "preact";

/** What stands in the page for a text node, and every text that it stands for. */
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

// A text that Preact is about to remove goes back too, or its stand-in would stay for ever.
const { unmount } = options;
options.unmount = (vnode) => {
  const { __e: node } = vnode as { __e?: Node | null };
  if (node) putBack(node);
  unmount?.(vnode);
};
