/** The share of a path after which it is within `radius` of the origin, or Infinity if it never is. */
export function untilCircle(x: number, y: number, dx: number, dy: number, radius: number): number {
  const outside = x * x + y * y - radius * radius;
  if (outside <= 0) return 0;
  const closing = -(x * dx + y * dy);
  const square = dx * dx + dy * dy;
  const discriminant = closing * closing - square * outside;
  return closing <= 0 || discriminant < 0 ? Infinity : (closing - Math.sqrt(discriminant)) / square;
}

/** The same for a body, which is free to move away from a circle that it touches. */
export function untilTouching(x: number, y: number, dx: number, dy: number, radius: number): number {
  return x * dx + y * dy >= 0 ? Infinity : untilCircle(x, y, dx, dy, radius);
}
