/** What is being typed in the chat. It outlives the chat's panel, which each stage draws afresh. */
export class Draft {
  text = "";
  /** Whether the last panel was taken away from under the typist. */
  interrupted = false;
  private sent: string | null = null;

  /** A line stays until the server repeats it, so a refused one is not lost, nor any sent twice. */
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
