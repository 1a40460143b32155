// Where sessions come from and go to: examples, files, links and local storage.
import { byId, element, fill, toast } from "./dom.ts";
import { EXAMPLES } from "./examples.ts";
import { Playground } from "./playground.ts";
import { fromFragment, fromSaved, isLink, type Session, toFragment, toSaved } from "./session.ts";
import { recall, remember } from "./storage.ts";
import { setUpOpening, setUpSplitter, setUpTheme } from "./views/frame.ts";

const SAVE_DELAY = 300;

/** Bytes of a file that the page opens. The command line takes more. */
const FILE_LIMIT = 32 << 20;

const menu = byId<HTMLSelectElement>("examples");
const playground = new Playground(changed);
let saveTimer: ReturnType<typeof setTimeout> | undefined;
let saveFailed = false;

const complain = (what: string) => (error: Error) => toast(`${what}: ${error.message}.`);

/** An example keeps its lesson while the user experiments, but the menu must be able to bring the original back. */
function showExample({ name, source }: Session): void {
  const example = EXAMPLES.find(
    ({ session }) => session.name === name && source.startsWith(session.source.slice(0, 40)),
  );
  const lesson = example?.lesson.split("`") ?? [];
  fill(byId("lesson"), ...lesson.map((text, index) => (index % 2 ? element("code", {}, text) : text)));
  byId("lesson").hidden = !example;
  menu.value = example?.session.source === source ? name : "";
}

function save(): void {
  if (saveTimer === undefined) return;
  clearTimeout(saveTimer);
  saveTimer = undefined;
  const { session } = playground;
  const isSaved = remember("session", toSaved(session));
  if (!isSaved && !saveFailed) toast("The browser would not store this text, so it will not survive a reload.");
  saveFailed = !isSaved;
  showExample(session);
}

function changed(): void {
  // The address no longer tells what is on the page, and a reload must not go back to it.
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  clearTimeout(saveTimer);
  saveTimer = setTimeout(save, SAVE_DELAY);
}

function load(session: Session): void {
  playground.load(session);
  showExample(session);
}

/** The editor needs a string. Bytes that are not UTF-8 can only be in comments, where losing them is harmless. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const encoding = first === 0xff || second === 0 ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

async function open(file: File): Promise<void> {
  if (file.size > FILE_LIMIT) throw new Error(`it is larger than ${FILE_LIMIT >> 20} MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isBinary = ["DXBC", "BC\xc0\xde"].includes(String.fromCharCode(...bytes.subarray(0, 4)));
  if (isBinary) await playground.openBinary(bytes, file.name);
  else playground.load({ name: file.name, source: decode(bytes), options: {}, view: "passes" });
  showExample(playground.session);
  changed();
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

/** A link replaces the saved session only once the user changes something in it. */
async function followLink(): Promise<boolean> {
  if (!isLink(location.hash)) return false;
  const session = await fromFragment(location.hash).catch(complain("The link cannot be opened"));
  save();
  if (session) load(session);
  return Boolean(session);
}

function savedSession(): Session | undefined {
  const saved = recall("session");
  try {
    return saved ? fromSaved(saved) : undefined;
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
  load((EXAMPLES[menu.selectedIndex - 1] ?? EXAMPLES[0]).session);
  changed();
};
byId("share").onclick = () => share().catch(complain("There is no link"));
addEventListener("hashchange", followLink);
addEventListener("pagehide", save);
if (!(await followLink())) load(savedSession() ?? EXAMPLES[0].session);
