import { complain } from "./views/notices.ts";

/** The signal of work that is never given up. */
export const NEVER = new AbortController().signal;

/** Work of which only the newest matters: starting some aborts what was started before. */
export class Latest {
  #controller = new AbortController();

  /** `busy` is marked `aria-busy` until the work ends. */
  constructor(private readonly busy: HTMLElement) {}

  cancel(): void {
    this.#controller.abort();
    this.settle();
  }

  /** For work that goes on for ever, once it has something to show. */
  settle(): void {
    this.busy.ariaBusy = "false";
  }

  async start(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.busy.ariaBusy = "true";
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) complain("That did not work")(error as Error);
    }
    if (!signal.aborted) this.settle();
  }
}

/** Waits, unless the signal is aborted meanwhile. */
export async function pause(signal: AbortSignal, milliseconds: number): Promise<void> {
  await new Promise((resume) => setTimeout(resume, milliseconds));
  signal.throwIfAborted();
}
