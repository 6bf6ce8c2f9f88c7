export const STORE_DEFAULTS = {
  spoolBytes: 256 * 1024 * 1024,
  replayDays: 14,
  replayCount: 10_000,
  historyDays: 365,
  /** How often a running battle's journal and totals are written. */
  flushMs: 10_000,
};
