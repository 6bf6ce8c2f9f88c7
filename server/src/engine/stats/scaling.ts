/** The ways in which a modifier changes a stat or an amount. */
export const SCALINGS = ["add", "increase", "multiply"] as const;
export type ScalingKind = (typeof SCALINGS)[number];

/** Gathers modifiers in any order: `(base + Σ add) × (1 + Σ increase) × Π multiply`. */
export class Scaling {
  add = 0;
  increase = 0;
  multiply = 1;

  /** A value that is not a number changes nothing. */
  include(kind: ScalingKind, value: number): void {
    if (Number.isNaN(value)) return;
    if (kind === "add") this.add += value;
    else if (kind === "increase") this.increase += value;
    else this.multiply *= value;
  }

  applyTo(base: number): number {
    return (base + this.add) * (1 + this.increase) * this.multiply;
  }
}
