// The text and controls of a page that cannot be seen whole, each with the reason.
() => {
  const MEANT_TO_SCROLL_SIDEWAYS = [
    ".live-racing .standings", // up to fifty rivals, in one line above a phone's table
    "#changelist .results", // Django's admin
  ].join();
  const ADMIN_ICONS = ".selector button"; // they hide their words
  const CONTROLS = "button, input, select, textarea, img, .button, svg.icon";
  const SLACK = 1.5;
  const faults = new Set();
  const nameOf = (part) => [part.localName, ...part.classList].join(".");
  const styles = new Map();
  const styleOf = (part) => styles.get(part) ?? styles.set(part, getComputedStyle(part)).get(part);

  function* outwards(element) {
    for (let part = element; part; part = part.parentElement) yield part;
  }

  /** What is left for screen readers is squeezed into a pixel on purpose. */
  function isShown(element) {
    const isSqueezed = (part) =>
      part.matches(".visually-hidden") || styleOf(part).clipPath === "inset(50%)";
    const painted = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    return painted && !element.matches(ADMIN_ICONS) && ![...outwards(element)].some(isSqueezed);
  }

  function faultOf({ left, right, top, bottom }, container, inFlow) {
    for (const part of outwards(container)) {
      const { display, float, overflowX, overflowY, position } = styleOf(part);
      if (display === "inline" || display === "contents" || part instanceof SVGElement) continue;
      const box = part.getBoundingClientRect();
      if (part.matches(MEANT_TO_SCROLL_SIDEWAYS)) ({ left, right } = box);
      if (overflowY === "auto" || overflowY === "scroll") ({ top, bottom } = box);
      const beside = left < box.left - SLACK || right > box.right + SLACK;
      const beyond = top < box.top - SLACK || bottom > box.bottom + SLACK;
      if (beside && overflowX !== "visible") return `is cut off by ${nameOf(part)}`;
      if (beyond && overflowY !== "visible") return `is cut short by ${nameOf(part)}`;
      if (beside && inFlow) return `leaves ${nameOf(part)}`;
      if (position === "fixed") break;
      if (position === "absolute" || float !== "none") inFlow = false;
    }
    return left < -SLACK || right > innerWidth + SLACK ? "leaves the window" : null;
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (!data.trim() || !isShown(parentElement)) continue;
    range.selectNode(texts.currentNode);
    // A font's box is taller than its letters, and often than its line.
    const { x, y, width, height } = range.getBoundingClientRect();
    const spare = parseFloat(styleOf(parentElement).fontSize) / 4;
    const letters = new DOMRect(x, y + spare, width, height - 2 * spare);
    const fault = width > 0 && faultOf(letters, parentElement, !parentElement.closest("svg"));
    if (fault) faults.add(`"${data.trim().slice(0, 30)}" ${fault}`);
  }

  const pen = document.createElement("canvas").getContext("2d");
  for (const control of [...document.querySelectorAll(CONTROLS)].filter(isShown)) {
    // Negative margins are a control's right, so only what hides it counts.
    const fault = faultOf(control.getBoundingClientRect(), control.parentElement, false);
    if (fault) faults.add(`${nameOf(control)} ${fault}`);
    const label = control.placeholder || control.selectedOptions?.[0]?.text;
    if (!label || control.localName === "textarea") continue;
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = styleOf(control);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const room = control.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    if (pen.measureText(label).width > room + SLACK) faults.add(`"${label}" is cut off by its field`);
  }

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.add("the page scrolls sideways");
  return [...faults];
}
