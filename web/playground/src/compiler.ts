import wasmUrl from "../../package/wasm/bindings_bg.wasm?url";
import type { Jobs } from "./jobs.ts";
import type { Reply, Request } from "./worker.ts";
import CompilerWorker from "./worker.ts?worker&inline";

/** Compiled once and shared, and the worker's script is inline, so a new worker needs no request. */
const wasm = fetch(wasmUrl)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

/** Stale work that ends within this time is cheaper to wait for than a new worker is to start. */
const GRACE_MILLISECONDS = 100;

interface Job {
  request: Omit<Request, "wasm">;
  signal: AbortSignal;
  resolve(result: never): void;
  reject(reason: unknown): void;
}

/** Runs jobs in a worker, one at a time. */
export class Compiler {
  #worker: Worker | undefined;
  #running: Job | undefined;
  #waiting: Job[] = [];

  /** Once `signal` is aborted the job is dropped or stopped, and the promise rejects with the signal's reason. */
  ask<Name extends keyof Jobs>(
    signal: AbortSignal,
    name: Name,
    ...args: Parameters<Jobs[Name]>
  ): Promise<ReturnType<Jobs[Name]>> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ request: { name, args }, signal, resolve, reject });
      if (!this.#running) this.#startNext();
    });
  }

  async #startNext(): Promise<void> {
    for (this.#running = this.#waiting.shift(); this.#running; this.#running = this.#waiting.shift()) {
      const job = this.#running;
      await this.#perform(job).then(job.resolve, job.reject);
    }
  }

  async #perform({ request, signal }: Job): Promise<never> {
    const module = await wasm;
    signal.throwIfAborted();
    this.#worker ??= new CompilerWorker();
    const worker = this.#worker;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const reply = await new Promise<Reply>((finish) => {
      const stop = (fault: string) => {
        worker.terminate();
        this.#worker = undefined;
        finish({ fault });
      };
      signal.addEventListener("abort", () => {
        if (this.#running?.request === request) timer = setTimeout(stop, GRACE_MILLISECONDS, "cancelled");
      });
      worker.onmessage = ({ data }) => finish(data);
      worker.onerror = ({ message }) => stop(message || "the worker could not start");
      worker.postMessage({ ...request, wasm: module } satisfies Request);
    });
    clearTimeout(timer);
    signal.throwIfAborted();
    if ("fault" in reply) throw new Error(reply.fault);
    return reply.result as never;
  }
}
