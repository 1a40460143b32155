// Local storage, which a browser may forbid or find full. The playground then works without it.

const PREFIX = "dxil-prep.";

/** `session` is the first draft, and `session.` starts the key of each further one. */
export type DraftKey = "session" | `session.${string}`;

type Key = DraftKey | "shown" | "theme" | "layout" | "editor-width";

/** `shown` belongs to one tab. All else is shared by the tabs. */
const storageOf = (key: Key): Storage => (key === "shown" ? sessionStorage : localStorage);

export const isDraftKey = (key: string): key is DraftKey => key === "session" || key.startsWith("session.");

export function recall(key: Key): string | null {
  try {
    return storageOf(key).getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Tells whether the value was stored. */
export function remember(key: Key, value: string): boolean {
  try {
    storageOf(key).setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

export function forget(key: Key): void {
  if (recall(key) !== null) storageOf(key).removeItem(PREFIX + key);
}

export function draftKeys(): DraftKey[] {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length)).filter(isDraftKey);
  } catch {
    return [];
  }
}
