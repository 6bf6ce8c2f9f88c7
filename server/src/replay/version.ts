/** The package's version. It is written here, and not read from package.json, so that a browser can record too. */
export const FRAY_VERSION = "0.2.0";
