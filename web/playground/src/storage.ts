// Local storage, which a browser may forbid or find full. The playground then works without it.

type Key = "session" | "theme" | "layout" | "editor-width";

export function recall(key: Key): string | null {
  try {
    return localStorage.getItem(`dxil-prep.${key}`);
  } catch {
    return null;
  }
}

/** Tells whether the value was stored. */
export function remember(key: Key, value: string): boolean {
  try {
    localStorage.setItem(`dxil-prep.${key}`, value);
    return true;
  } catch {
    return false;
  }
}
