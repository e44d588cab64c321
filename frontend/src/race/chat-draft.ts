/** The chat's unsent text. It is kept outside the panel, which each stage of a race recreates. */
export class Draft {
  text = "";
  /** Whether the player was typing when the panel was removed. */
  interrupted = false;
  private sent: string | null = null;

  /** The text stays until the server echoes it, so no line is lost or sent twice. */
  send(deliver: (text: string) => boolean): void {
    if (this.sent === null && this.text.trim() && deliver(this.text)) this.sent = this.text;
  }

  confirm(): void {
    if (this.sent && this.text.startsWith(this.sent)) this.text = this.text.slice(this.sent.length);
    this.sent = null;
  }

  allowAgain(): void {
    this.sent = null;
  }
}
