const KEPT_SAMPLES = 6;

/** The server's time, estimated from pings. Changing the device's clock does not move it. */
export class ServerClock {
  private samples: { roundTrip: number; offset: number }[] = [];
  private offset = Date.now() - performance.now();

  /** `sentAt` and `receivedAt` are readings of `performance.now()`. */
  record(sentAt: number, serverTime: number, receivedAt: number): void {
    const roundTrip = receivedAt - sentAt;
    const sample = { roundTrip, offset: serverTime - (sentAt + receivedAt) / 2 };
    // A sample's error is at most half its round trip. One that is further off predates a sleep.
    const agreeing = this.samples.filter(
      (old) => Math.abs(old.offset - sample.offset) <= (old.roundTrip + roundTrip) / 2 + 2,
    );
    this.samples = [...agreeing, sample].slice(-KEPT_SAMPLES);
    this.offset = this.samples.reduce((a, b) => (b.roundTrip < a.roundTrip ? b : a)).offset;
  }

  now(at = performance.now()): number {
    return at + this.offset;
  }
}
