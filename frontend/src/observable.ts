/** State that tells its subscribers when it has changed. */
export class Observable {
  protected readonly listeners = new Set<() => void>();

  /** Returns a function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  protected publish(): void {
    for (const listener of this.listeners) listener();
  }
}
