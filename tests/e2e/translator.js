// Does to a page what Chromium's translator does, which needs the internet: each text, present or
// to come, gives way to a <font> element. Its foreign language is the text in «guillemets».
() => {
  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      const parent = text.parentElement;
      if (!text.data.trim() || !parent.translate || parent.closest("font, script")) continue;
      const font = document.createElement("font");
      font.textContent = `«${text.data}»`;
      parent.insertBefore(font, text);
      text.remove();
    }
  }
  const changes = { childList: true, characterData: true, subtree: true };
  new MutationObserver(() => setTimeout(translate)).observe(document.body, changes);
  translate();
}
