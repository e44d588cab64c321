type KeyPress = Pick<KeyboardEvent, "code" | "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

const KEYS = [
  ["arrowleft", "left"],
  ["arrowright", "right"],
  ["arrowup", "more"],
  ["arrowdown", "fewer"],
  ["home", "first"],
  ["end", "last"],
  ["escape", "cancel"],
  ["f", "fan"],
  ["d", "deal"],
  ["u", "undo"],
  ["z", "undo"],
  ["r", "redo"],
  ["y", "redo"],
  ["h", "hint"],
  ["?", "help"],
] as const;

export type Command = { column: number } | (typeof KEYS)[number][1];

const COMMANDS = new Map<string, Command>(KEYS);

/** A letter key is named by its label, or by its position if the alphabet is not Latin. */
function nameOf({ key, code }: KeyPress): string {
  const isForeignLetter = /^Key/.test(code) && /^\P{ASCII}$/u.test(key);
  return (isForeignLetter ? code.slice(3) : key).toLowerCase();
}

/** Whether this letter was pressed without Alt, Ctrl or Meta. */
export function isLetter(press: KeyPress, letter: string): boolean {
  const modified = press.altKey || press.ctrlKey || press.metaKey;
  return !modified && nameOf(press) === letter.toLowerCase();
}

export function commandFor(press: KeyPress): Command | null {
  if (press.altKey) return null;
  const name = nameOf(press);
  if (press.ctrlKey || press.metaKey) {
    if (name === "z") return press.shiftKey ? "redo" : "undo";
    return name === "y" ? "redo" : null;
  }
  // Column keys go by position, because an AZERTY keyboard's top row types & é " ' without Shift.
  const digit = /^Digit(\d)$/.exec(press.code)?.[1] ?? /^\d$/.exec(press.key)?.[0];
  if (digit) return { column: (Number(digit) + 9) % 10 };
  return COMMANDS.get(name) ?? null;
}
