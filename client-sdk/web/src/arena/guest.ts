const SECOND_KEY = "fray.second";
/** A page that was just reloaded takes a moment to let go. Tries are counted, since a page may stall for any time. */
const LOCK = { tries: 6, pauseMs: 100 };

/** Holds the lock for as long as this page is open, if nobody has it. */
function tryLock(): Promise<boolean> {
  return new Promise((resolve) => {
    navigator.locks
      .request("fray.guest", { ifAvailable: true }, (lock) => {
        resolve(lock !== null);
        return lock && new Promise(() => {});
      })
      .catch(() => resolve(true));
  });
}

/** False if another tab has the browser's guest. */
async function claimGuest(): Promise<boolean> {
  // Pages served over plain HTTP from another machine have no locks.
  if (!("locks" in navigator)) return true;
  for (let tries = 0; tries < LOCK.tries; tries++) {
    if (await tryLock()) return true;
    await new Promise((resolve) => setTimeout(resolve, LOCK.pauseMs));
  }
  return false;
}

/** Where this tab keeps its guest. A second tab is a second player, so that one person can try a duel. */
export async function guestStorage(): Promise<Storage> {
  if (!sessionStorage.getItem(SECOND_KEY) && (await claimGuest())) return localStorage;
  sessionStorage.setItem(SECOND_KEY, "yes");
  return sessionStorage;
}
