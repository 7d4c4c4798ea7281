// File names in the data directory. They are separate from the client so that any module may import them.
export const DATABASE_FILE = "hearsay.db";
export const LOCK_FILE = "hearsay.lock";
export const UPGRADE_COPIES_DIRECTORY = "before-upgrade";
