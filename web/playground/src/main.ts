// Where sessions come from and go to: examples, files, links and local storage.
import { decode } from "../../package/decode.ts";
import { byId, element, fill, toast } from "./dom.ts";
import { type Draft, Drafts } from "./drafts.ts";
import { EXAMPLES } from "./examples.ts";
import { type Change, Playground } from "./playground.ts";
import { fromFragment, isLink, type Session, type SessionOptions, toFragment } from "./session.ts";
import { setUpOpening, setUpSplitter, setUpTheme } from "./views/frame.ts";
import { isSameDraft, SavedView } from "./views/saved.ts";

const SAVE_DELAY = 300;

/** Bytes of a file that the page opens. The command line takes more. */
const FILE_LIMIT = 32 << 20;

const HLSL_FILE = /\.(hlsli?|fxh?)$/i;

const menu = byId<HTMLSelectElement>("examples");
const drafts = new Drafts();
const saved = new SavedView(drafts, { open: openSaved, delete: deleteSaved });
const playground = new Playground(changed);
let current: Draft = { session: playground.session };
let saveTimer: ReturnType<typeof setTimeout> | undefined;

const complain = (what: string) => (error: Error) => toast(`${what}: ${error.message}.`);

/** An example keeps its lesson while the user experiments, but the menu must be able to bring the original back. */
function showExample({ session: { name, source }, editedAt }: Draft): void {
  const example = EXAMPLES.find(
    ({ session }) => session.name === name && source.startsWith(session.source.slice(0, 40)),
  );
  const lesson = example?.lesson.split("`") ?? [];
  fill(byId("lesson"), ...lesson.map((text, index) => (index % 2 ? element("code", {}, text) : text)));
  byId("lesson").hidden = !example;
  menu.value = editedAt === undefined && example?.session.source === source ? name : "";
}

/** Brings all that tells of the current draft up to date. */
function showCurrent(): void {
  // A reload finds a link in the address. Without the link, the tab goes back to what it showed before.
  if (!isLink(location.hash)) drafts.rememberShown(current);
  showExample(current);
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

function sessionOfText(bytes: Uint8Array, name: string): Session {
  const options: SessionOptions = HLSL_FILE.test(name) ? { language: "hlsl" } : {};
  return { name, source: decode(bytes), options, view: "passes" };
}

async function open(file: File): Promise<void> {
  if (file.size > FILE_LIMIT) throw new Error(`it is larger than ${FILE_LIMIT >> 20} MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isBinary = ["DXBC", "BC\xc0\xde"].includes(String.fromCharCode(...bytes.subarray(0, 4)));
  const session: Session = isBinary
    ? await playground.sessionOfBinary(bytes, file.name)
    : sessionOfText(bytes, file.name);
  save();
  leaveLink();
  // A file that is opened twice is stored once.
  const draft = Object.assign(drafts.find(session) ?? {}, { session, editedAt: Date.now() });
  drafts.store(draft);
  bringIn(draft);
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
  // After Share, the address holds a link to the user's own draft.
  if (session) bringIn(Object.assign(drafts.find(session) ?? {}, { session }));
  return Boolean(session);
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
setUpOpening((file) => open(file).catch(complain(`${file.name} cannot be opened`)));
menu.append(element("option", { value: "", disabled: true }, "Examples…"));
menu.append(...EXAMPLES.map(({ title, session }) => element("option", { value: session.name }, title)));
menu.onchange = () => {
  const { session } = EXAMPLES[menu.selectedIndex - 1] ?? EXAMPLES[0];
  leaveLink();
  bringIn({ session });
};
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
if (!(await followLink())) switchTo(lastShown() ?? { session: EXAMPLES[0].session });
