// Stands between a page and its game's real WebSocket, to delay, lose or cut what passes.
// While `deaf`, new sockets open but hear nothing. While `down`, they do not open.
window.link = { latency: 0, deaf: false, down: false, sockets: [] };
link.cut = () => link.sockets.at(-1).close();

window.WebSocket = class extends WebSocket {
  constructor(...address) {
    super(...address);
    if (!this.url.includes("/games/")) return;
    link.sockets.push(this);
    if (link.down) this.close();
    this.addEventListener("message", (event) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      if (link.deaf) return;
      const { data } = event;
      setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data })), link.latency / 2);
    });
  }

  send(data) {
    setTimeout(() => this.readyState === this.OPEN && super.send(data), link.latency / 2);
  }
};
