/** A wait for players. It begins when the first of them comes, and is over when all have, or at its deadline. */
export class Muster {
  /** As `performance.now()`. */
  private deadline = Infinity;

  get begun(): boolean {
    return this.deadline !== Infinity;
  }

  /** Null until it has begun. */
  get secondsLeft(): number | null {
    return this.begun ? Math.max(0, this.deadline - performance.now()) / 1000 : null;
  }

  /** It will be over within this long. */
  limitTo(seconds: number): void {
    this.deadline = Math.min(this.deadline, performance.now() + seconds * 1000);
  }

  isOver(allHaveCome: boolean): boolean {
    return this.begun && (allHaveCome || performance.now() >= this.deadline);
  }
}
