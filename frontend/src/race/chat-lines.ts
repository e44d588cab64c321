import type { ChatLine } from "../protocol.generated";

const KEPT_LINES = 200;

/** The lines of both, in order, and each once. */
export function withLines(chat: ChatLine[], more: ChatLine[]): ChatLine[] {
  const lines = new Map([...chat, ...more].map((line) => [line.id, line]));
  return [...lines.values()].sort((a, b) => a.id - b.id).slice(-KEPT_LINES);
}
