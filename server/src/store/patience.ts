/** What the work gives, or undefined if it fails or takes longer than this. */
export function within<Result>(milliseconds: number, work: PromiseLike<Result>): Promise<Result | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    void work.then(resolve, () => resolve(undefined)).then(() => clearTimeout(timer));
  });
}
