// WCAG contrast of each thing on the table with what it lies on, from the computed styles, in every
// combination of the given looks. Returns the lowest ratio of each pair, and where it was found.
async ({ felts, backs }) => {
  const board = document.querySelector(".board");
  const find = (selector) => board.querySelector(selector);
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

  const numbers = (colour) => {
    const [r, g, b, alpha = 1] = colour.match(/[\d.]+/g).map(Number);
    return [r, g, b, alpha];
  };
  const coloursIn = (value) => (value.match(/rgba?\(.*?\)/g) ?? []).map(numbers);
  const styled = (element, property, pseudo) =>
    coloursIn(getComputedStyle(element, pseudo)[property])[0];
  const over = (top, under) => [0, 1, 2].map((i) => top[i] * top[3] + under[i] * (1 - top[3]));
  const linear = (c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  const ratio = (top, under) => {
    const pair = [luminance(over(top, under)) + 0.05, luminance(under) + 0.05];
    return Math.max(...pair) / Math.min(...pair);
  };

  /** The pixels of an element's background picture, by row. */
  async function drawingOf(element) {
    const address = getComputedStyle(element).backgroundImage.match(/url\("(.*?)"\)/)?.[1];
    if (!address) return [[[0, 0, 0, 0]]];
    const picture = await createImageBitmap(await (await fetch(address)).blob());
    const { width, height } = picture;
    Object.assign(canvas.canvas, { width, height });
    canvas.drawImage(picture, 0, 0);
    const { data } = canvas.getImageData(0, 0, width, height);
    const pixel = (at) => [data[at], data[at + 1], data[at + 2], data[at + 3] / 255];
    return Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => pixel(4 * (y * width + x))),
    );
  }

  /** The lightest and the darkest spot of the felt, its drawing included. */
  async function extremesOfFelt() {
    const stops = coloursIn(getComputedStyle(board).backgroundImage);
    const grounds = stops.length > 0 ? stops : [styled(board, "backgroundColor")];
    const pixels = [...new Map((await drawingOf(board)).flat().map((p) => [`${p}`, p])).values()];
    const spots = grounds.flatMap((ground) => pixels.map((pixel) => over(pixel, ground)));
    spots.sort((a, b) => luminance(a) - luminance(b));
    return [spots[0], spots.at(-1)];
  }

  /** What `read` finds while a card or slot has this class. */
  function marked(element, name, read) {
    element.classList.add(name);
    const found = read(element);
    element.classList.remove(name);
    return found;
  }

  const lowest = {};
  function note(pair, value) {
    const where = `${board.dataset.felt} ${board.dataset.back} ${board.className}`;
    if (!(lowest[pair]?.[0] <= value)) lowest[pair] = [Math.floor(value * 100) / 100, where];
  }

  const back = find(".playing-card:not([data-turned], .is-buried)");
  const control = find(".table-control:not([aria-disabled=true])");
  const cards = [..."SHDC"].map((suit) => find(`[data-card$=${suit}]:not(.is-dimmed)`));
  const paperOf = (card) => styled(card.firstChild, "backgroundColor");
  const lineOf = (element) => styled(element, "boxShadow");
  const rims = {};
  for (board.dataset.back of backs) rims[board.dataset.back] = (await drawingOf(back))[280][4];

  for (board.dataset.felt of felts) {
    const felt = await extremesOfFelt();
    const onFelt = (...colours) =>
      Math.min(...felt.map((spot) => Math.max(...colours.map((colour) => ratio(colour, spot)))));

    note("slot", onFelt(styled(find(".board-slot-column"), "borderTopColor")));
    note("slot", onFelt(styled(find(".board-slot-run"), "borderTopColor")));
    note("text", onFelt(styled(find(".board-column"), "color", "::before")));
    for (const spot of felt) {
      note("text", ratio(styled(control, "color"), over(styled(control, "backgroundColor"), spot)));
    }
    for (const name of [".board-ring", ".board-aim"]) note("mark", onFelt(lineOf(find(name))));
    for (const name of ["is-hint", "is-held", "is-aim", "is-faulty"]) {
      note("mark", onFelt(marked(cards[0], name, lineOf)));
    }

    for (board.dataset.back of backs) {
      note("card", onFelt(rims[board.dataset.back], lineOf(back)));
      for (const looks of [0, 1, 2, 3]) {
        board.classList.toggle("is-four-colour", looks % 2 === 1);
        board.classList.toggle("is-dimming", looks > 1);
        for (const card of cards) {
          for (const state of ["is-plain", "is-dimmed", "is-last", "is-hint"]) {
            const paper = marked(card, state, paperOf);
            note("index", ratio(styled(card.firstChild, "color"), paper));
            note("card", onFelt(paper, lineOf(card)));
            note("face beside back", ratio(styled(back, "backgroundColor"), paper));
          }
        }
      }
      note("dimmed beside movable", ratio(paperOf(cards[0]), marked(cards[0], "is-dimmed", paperOf)));
    }
  }
  return lowest;
};
