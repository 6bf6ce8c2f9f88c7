/** The link's `#token=`, else the one that this tab keeps under `key`. */
export function takeToken(key: string): string | undefined {
  const rest = new URLSearchParams(location.hash.slice(1));
  const linked = rest.get("token");
  if (linked) sessionStorage.setItem(key, linked);
  // The token leaves the address, so that it is not bookmarked or shared with it.
  rest.delete("token");
  history.replaceState(null, "", rest.size > 0 ? `#${rest}` : location.pathname + location.search);
  return sessionStorage.getItem(key) ?? undefined;
}
