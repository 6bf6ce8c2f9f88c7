const SECOND_KEY = "fray.second";
/** Long enough for the page that was just reloaded to let go. */
const LOCK_WAIT_MS = 600;

/** Holds the browser's guest for as long as this page is open; false if another tab has it. */
function claimGuest(): Promise<boolean> {
  // Pages served over plain HTTP from another machine have no locks.
  if (!("locks" in navigator)) return Promise.resolve(true);
  return new Promise((resolve) => {
    navigator.locks
      .request("fray.guest", { signal: AbortSignal.timeout(LOCK_WAIT_MS) }, () => {
        resolve(true);
        return new Promise(() => {});
      })
      .catch(() => resolve(false));
  });
}

/** Where this tab keeps its guest. A second tab is a second player, so that one person can try a duel. */
export async function guestStorage(): Promise<Storage> {
  if (!sessionStorage.getItem(SECOND_KEY) && (await claimGuest())) return localStorage;
  sessionStorage.setItem(SECOND_KEY, "yes");
  return sessionStorage;
}
