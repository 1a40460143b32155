// The user's work in local storage. Each document has a key of its own, and a tab writes over a key only while it
// holds what that tab last saw there. So no link, example, file or other tab takes the place of what was typed.
import type { Session } from "./session.ts";
import { toSession } from "./session-fields.ts";
import { fromSaved, toSaved } from "./session-format.ts";
import { type DraftKey, draftKeys, forget, isDraftKey, recall, remember } from "./storage.ts";

/** A document that is on the page or in storage. */
export interface Draft {
  session: Session;
  /** When it last changed. An example or a link has no time, and is not stored, until the user changes it. */
  editedAt?: number;
  /** Where it is stored, and the work that this tab last read or wrote there. */
  place?: { key: DraftKey; work: string };
}

/** What would hurt to lose: all but what is in sight. */
function workOf(session: Session): string {
  // Reading it puts the fields in one order.
  const { name, source, options, files, pipeline, scene, binary } = toSession(session) ?? session;
  return JSON.stringify([name, source, options, files, pipeline, scene, binary]);
}

/** Throws a `SessionError` if the key holds something else than a session. */
function read(key: DraftKey): Draft | undefined {
  const saved = recall(key);
  if (saved === null) return undefined;
  const { editedAt = 0, ...session } = fromSaved(saved);
  return { session, editedAt, place: { key, work: workOf(session) } };
}

function readIfSound(key: DraftKey): Draft | undefined {
  try {
    return read(key);
  } catch {
    return undefined;
  }
}

/** The draft's key, unless another tab has changed or deleted what is there. */
function ownKey({ place }: Draft): DraftKey | undefined {
  return place && readIfSound(place.key)?.place?.work === place.work ? place.key : undefined;
}

const freeKey = (): DraftKey =>
  recall("session") === null ? "session" : `session.${crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36)}`;

export class Drafts {
  /** Work that the browser refused to store. It lives only as long as the page. */
  readonly unstored = new Set<Draft>();

  /** The most recently edited first. */
  list(): Draft[] {
    const outdated = [...this.unstored].map(ownKey);
    const stored = draftKeys().flatMap((key) => (outdated.includes(key) ? [] : (readIfSound(key) ?? [])));
    return [...this.unstored, ...stored].sort((a, b) => (b.editedAt ?? 0) - (a.editedAt ?? 0));
  }

  /** The draft that holds this very work, if there is one. */
  find(session: Session): Draft | undefined {
    const work = workOf(session);
    return this.list().find((draft) => workOf(draft.session) === work);
  }

  store(draft: Draft): void {
    if (draft.editedAt === undefined) return;
    const key = ownKey(draft) ?? freeKey();
    const saved = toSaved({ ...draft.session, editedAt: draft.editedAt });
    if (remember(key, saved)) {
      draft.place = { key, work: workOf(draft.session) };
      this.unstored.delete(draft);
    } else {
      this.unstored.add(draft);
    }
  }

  /** Stores a copy of the draft if another tab has taken its place. */
  defend(draft: Draft): void {
    if (!ownKey(draft)) this.store(draft);
  }

  delete(draft: Draft): void {
    const key = ownKey(draft);
    if (key) forget(key);
    this.unstored.delete(draft);
    draft.editedAt = undefined;
    draft.place = undefined;
    // There may be room now.
    for (const waiting of [...this.unstored]) this.store(waiting);
  }

  /** Notes what a reload of this tab shows: a stored draft by its key, an example by its contents. */
  rememberShown({ session, editedAt, place }: Draft): void {
    const shown = editedAt === undefined ? toSaved(session) : place?.key;
    if (!shown || !remember("shown", shown)) forget("shown");
  }

  /** What this tab showed before a reload, or else the latest work. Throws a `SessionError` if that is damaged. */
  recallShown(): Draft | undefined {
    const shown = recall("shown");
    if (shown !== null && !isDraftKey(shown)) return { session: fromSaved(shown) };
    return (shown === null ? undefined : read(shown)) ?? this.list()[0] ?? read("session");
  }
}
