type Timer = { dueAtMs: number; callback: () => void; intervalMs?: number };

/** A clock that moves only when a test advances it. */
export class FakeClock {
  private nowMs = 0;
  private suspendedMs = 0;
  private timers = new Set<Timer>();

  get timerCount(): number {
    return this.timers.size;
  }

  getMonotonicMs(): number {
    return this.nowMs;
  }

  getEpochMs(): number {
    return 1_700_000_000_000 + this.nowMs + this.suspendedMs;
  }

  startTimeout(callback: () => void, delayMs: number): () => void {
    return this.addTimer({ dueAtMs: this.nowMs + delayMs, callback });
  }

  startInterval(callback: () => void, intervalMs: number): () => void {
    return this.addTimer({ dueAtMs: this.nowMs + intervalMs, callback, intervalMs });
  }

  /** Run the timers that are due within `durationMs`, by due time and then in order of creation. */
  advanceBy(durationMs: number): void {
    const endMs = this.nowMs + durationMs;
    while (true) {
      const [timer] = [...this.timers].sort((a, b) => a.dueAtMs - b.dueAtMs);
      if (!timer || timer.dueAtMs > endMs) break;
      this.nowMs = timer.dueAtMs;
      if (timer.intervalMs) timer.dueAtMs += timer.intervalMs;
      else this.timers.delete(timer);
      timer.callback();
    }
    this.nowMs = endMs;
  }

  /** Simulate device sleep: the epoch time moves by `durationMs`, but the monotonic time and timers do not. */
  suspendFor(durationMs: number): void {
    this.suspendedMs += durationMs;
  }

  private addTimer(timer: Timer): () => void {
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }
}
