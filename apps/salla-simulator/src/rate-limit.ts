/** One store's calls for each minute. Once they are spent, one a second gets through until the minute ends. */
export class RateLimit {
  private resetAt = 0;
  private spent = 0;
  private lastAdmittedAt = 0;

  constructor(
    /** A store can change its plan. */
    public limit: number,
    private readonly minuteMs: number,
  ) {}

  admit(now: number): boolean {
    if (now >= this.resetAt) {
      this.resetAt = Math.floor((now + this.minuteMs) / 1000) * 1000;
      this.spent = 0;
    }
    if (this.spent >= this.limit && now - this.lastAdmittedAt < 1000) return false;
    this.spent++;
    this.lastAdmittedAt = now;
    return true;
  }

  headers(): Record<string, number> {
    return {
      'x-ratelimit-limit': this.limit,
      'x-ratelimit-remaining': Math.max(0, this.limit - this.spent),
      'x-ratelimit-reset': this.resetAt / 1000,
    };
  }
}
