/** One path for each way in which following `edges` comes back on itself; a path ends where it began. */
export function findCycles<T>(nodes: readonly T[], edges: (node: T) => readonly T[]): T[][] {
  const cycles: T[][] = [];
  const visited = new Set<T>();
  const path: T[] = [];
  const visit = (node: T): void => {
    const earlier = path.indexOf(node);
    if (earlier >= 0) cycles.push([...path.slice(earlier), node]);
    if (visited.has(node)) return;
    visited.add(node);
    path.push(node);
    for (const next of new Set(edges(node))) visit(next);
    path.pop();
  };
  nodes.forEach(visit);
  return cycles;
}
