/** The link's `#token=`, else the one that this tab keeps under `key`. */
export function takeToken(key: string): string | undefined {
  const linked = new URLSearchParams(location.hash.slice(1)).get("token");
  if (linked) sessionStorage.setItem(key, linked);
  // The token leaves the address, so that it is not bookmarked or shared with it.
  history.replaceState(null, "", location.pathname);
  return sessionStorage.getItem(key) ?? undefined;
}
