// Where sessions come from and go to: examples, files, links and local storage.
import { byId, toast } from "./dom.ts";
import { type Draft, Drafts } from "./drafts.ts";
import { FIRST_SESSION } from "./examples.ts";
import { inOpeningOrder, place } from "./opening.ts";
import { type Change, Playground } from "./playground.ts";
import type { Session } from "./session.ts";
import { fromFragment, isLink, toFragment } from "./session-format.ts";
import { ExampleView } from "./views/example.ts";
import { setUpOpening, setUpSplitter, setUpTheme } from "./views/frame.ts";
import { complain } from "./views/notices.ts";
import { isSameDraft, SavedView } from "./views/saved.ts";

const SAVE_DELAY = 300;

const drafts = new Drafts();
const saved = new SavedView(drafts, { open: openSaved, delete: deleteSaved });
const example = new ExampleView(openExample);
const playground = new Playground(changed);
let current: Draft = { session: playground.session };
/** The draft that the last link opened. */
let linked: Draft | undefined;
let saveTimer: ReturnType<typeof setTimeout> | undefined;

/** Brings all that tells of the current draft up to date. */
function showCurrent(): void {
  // A reload finds a link in the address. Without the link, the tab goes back to what it showed before.
  if (current !== linked || !isLink(location.hash)) drafts.rememberShown(current);
  example.show(current);
  saved.show(current);
}

/** The address no longer tells what is on the page, and a reload must not go back to it. */
function leaveLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

function save(): void {
  if (saveTimer === undefined) return;
  clearTimeout(saveTimer);
  saveTimer = undefined;
  current.session = playground.session;
  drafts.store(current);
  showCurrent();
}

function changed(change: Change): void {
  if (change === "work") {
    current.editedAt = Date.now();
    leaveLink();
  }
  clearTimeout(saveTimer);
  saveTimer = setTimeout(save, SAVE_DELAY);
}

/** Puts another draft on the page. Undo in the editor comes back to the one before, with its name and options. */
function switchTo(next: Draft): void {
  save();
  const previous = current;
  const enter = (draft: Draft): Session => {
    current = draft;
    drafts.defend(draft);
    showCurrent();
    return draft.session;
  };
  const comeBackTo = (draft: Draft) => (): Session => {
    leaveLink();
    return enter(draft);
  };
  playground.load(enter(next), { leave: save, undo: comeBackTo(previous), redo: comeBackTo(next) });
}

/** Switches to something from outside, and says where the work before it went. */
function bringIn(draft: Draft): void {
  save();
  const { place, session } = current;
  if (place && !drafts.unstored.has(current) && !isSameDraft(current, draft)) toast(`${session.name} is under Saved.`);
  switchTo(draft);
}

function openSaved(draft: Draft): void {
  if (isSameDraft(draft, current)) return;
  leaveLink();
  switchTo(draft);
}

function deleteSaved(draft: Draft): void {
  save();
  drafts.delete(isSameDraft(draft, current) ? current : draft);
  showCurrent();
}

function openExample(session: Session): void {
  leaveLink();
  bringIn({ session });
}

async function open(file: File): Promise<void> {
  const before = playground.session;
  const { session, onlyAdds, note } = await place(file, before, playground);
  // What was typed while the file was read must stay.
  if (onlyAdds && playground.session === before) {
    playground.amend(session);
  } else {
    save();
    leaveLink();
    // A file that is opened twice is stored once.
    const draft = Object.assign(drafts.find(session) ?? {}, { session, editedAt: Date.now() });
    drafts.store(draft);
    bringIn(draft);
  }
  if (note) toast(note);
}

async function openAll(files: File[]): Promise<void> {
  for (const file of inOpeningOrder(files)) await open(file).catch(complain(`${file.name} cannot be opened`));
}

async function share(): Promise<void> {
  save();
  history.replaceState(null, "", await toFragment(playground.session));
  try {
    await navigator.clipboard.writeText(location.href);
    toast("Link copied.");
  } catch {
    toast("The link is in the address bar.");
  }
}

async function followLink(): Promise<boolean> {
  if (!isLink(location.hash)) return false;
  const session = await fromFragment(location.hash).catch(complain("The link cannot be opened"));
  if (!session) return false;
  // After Share, the address holds a link to the user's own draft.
  linked = Object.assign(drafts.find(session) ?? {}, { session });
  bringIn(linked);
  return true;
}

function lastShown(): Draft | undefined {
  try {
    return drafts.recallShown();
  } catch (error) {
    complain("The saved text cannot be opened")(error as Error);
    return undefined;
  }
}

setUpTheme();
setUpSplitter();
setUpOpening(openAll);
byId("share").onclick = () => share().catch(complain("There is no link"));
addEventListener("hashchange", followLink);
addEventListener("storage", () => {
  save();
  drafts.defend(current);
  showCurrent();
});
// A phone may end a page that is out of sight without another event.
document.addEventListener("visibilitychange", save);
addEventListener("pagehide", save);
addEventListener("beforeunload", (event) => {
  save();
  if (drafts.unstored.size > 0) event.preventDefault();
});
if (!(await followLink())) switchTo(lastShown() ?? { session: FIRST_SESSION });
