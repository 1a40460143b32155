// What surrounds the views: theme, tabs, the splitter, and the ways to open a file.
import { byId } from "../dom.ts";
import { VIEWS, type View } from "../session.ts";
import { recall, remember } from "../storage.ts";

export function setUpTheme(): void {
  const { dataset } = document.documentElement;
  dataset.theme = recall("theme") ?? "system";
  byId("theme").onclick = () => {
    const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const isDark = dataset.theme === "system" ? systemIsDark : dataset.theme === "dark";
    const opposite = isDark ? "light" : "dark";
    // Going back to what the system has means following the system again.
    dataset.theme = isDark === systemIsDark ? opposite : "system";
    remember("theme", dataset.theme);
  };
}

export function setUpSplitter(): void {
  const splitter = byId("splitter");
  const resize = (percent: number) => {
    splitter.ariaValueNow = String(Math.round(Math.max(15, Math.min(percent, 65))));
    byId("workspace").style.setProperty("--source-width", `${splitter.ariaValueNow}%`);
    remember("editor-width", splitter.ariaValueNow);
  };
  resize(Number(recall("editor-width")) || Number(splitter.ariaValueNow));
  splitter.onpointerdown = (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  };
  splitter.onpointermove = ({ pointerId, clientX }) => {
    if (splitter.hasPointerCapture(pointerId)) resize((100 * clientX) / innerWidth);
  };
  splitter.onkeydown = ({ key }) =>
    resize(Number(splitter.ariaValueNow) + ({ ArrowLeft: -2, ArrowRight: 2 }[key] ?? 0));
}

export function setUpOpening(open: (files: File[]) => void): void {
  const picker = byId<HTMLInputElement>("file");
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    open([...(picker.files ?? [])]);
    picker.value = "";
  };
  const dragged = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") open([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) document.addEventListener(type, dragged);
}

/** The source has a tab only on a narrow screen. Elsewhere it is always in sight. */
export type Tab = View | "source";

const TABS: Tab[] = ["source", ...VIEWS];

const isNarrow = matchMedia("(width < 900px)");

export class Tabs {
  #view: View = "passes";

  constructor(private readonly onChoose: (view: View) => void) {
    for (const tab of TABS) byId(`${tab}-tab`).onclick = () => this.#choose(tab);
    byId("tabs").onkeydown = ({ key, target }) => {
      const tabs = isNarrow.matches ? TABS : VIEWS;
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = by && tabs.at((tabs.findIndex((tab) => byId(`${tab}-tab`) === target) + by) % tabs.length);
      if (!next) return;
      this.#choose(next);
      byId(`${next}-tab`).focus();
    };
    isNarrow.onchange = () => this.show(this.#view);
  }

  #choose(tab: Tab): void {
    this.show(tab);
    if (tab !== "source") this.onChoose(tab);
  }

  show(tab: Tab): void {
    if (tab !== "source") this.#view = tab;
    else if (!isNarrow.matches) return;
    byId("workspace").dataset.tab = tab;
    for (const each of TABS) {
      Object.assign(byId(`${each}-tab`), { ariaSelected: String(each === tab), tabIndex: each === tab ? 0 : -1 });
      if (each !== "source") byId(each).hidden = each !== tab;
    }
  }
}
