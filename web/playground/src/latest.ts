import { toast } from "./dom.ts";

/** The signal of work that is never given up. */
export const NEVER = new AbortController().signal;

/** Work of which only the newest matters: starting some aborts what was started before. */
export class Latest {
  #controller = new AbortController();

  /** `busy` is marked `aria-busy` until the work ends. */
  constructor(private readonly busy: HTMLElement) {}

  cancel(): void {
    this.#controller.abort();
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
      if (!signal.aborted) toast(`That did not work: ${error instanceof Error ? error.message : error}`);
    }
    if (!signal.aborted) this.busy.ariaBusy = "false";
  }
}

/** Waits, unless the signal is aborted meanwhile. */
export async function pause(signal: AbortSignal, milliseconds: number): Promise<void> {
  await new Promise((resume) => setTimeout(resume, milliseconds));
  signal.throwIfAborted();
}
