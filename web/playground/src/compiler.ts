import type { Jobs } from "./jobs.ts";
import { isTranslated } from "./languages.ts";
import { loadCompiler, loadNaga } from "./wasm-files.ts";
import type { Reply, Request } from "./worker.ts";
import CompilerWorker from "./worker.ts?worker&inline";

/** Stale work that ends within this time is cheaper to wait for than a new worker is to start. */
const GRACE_MILLISECONDS = 100;

interface Job {
  request: Pick<Request, "name" | "args">;
  signal: AbortSignal;
  resolve(result: never): void;
  reject(reason: unknown): void;
}

/** A job that compiles has its sources first. */
const needsNaga = ([first]: unknown[]): boolean => isTranslated(Object(first).options?.language);

/** Runs jobs in a worker, one at a time. The worker's script is inline, so a new one needs no request. */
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
      if (!this.#running) this.#performWaiting();
    });
  }

  async #performWaiting(): Promise<void> {
    for (let job = this.#waiting.shift(); job; job = this.#waiting.shift()) {
      this.#running = job;
      await this.#perform(job).then(job.resolve, job.reject);
    }
    this.#running = undefined;
  }

  async #perform({ request, signal }: Job): Promise<never> {
    const [wasm, naga] = await Promise.all([loadCompiler(), needsNaga(request.args) ? loadNaga() : undefined]);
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
      worker.postMessage({ ...request, wasm, naga } satisfies Request);
    });
    clearTimeout(timer);
    signal.throwIfAborted();
    if ("fault" in reply) throw new Error(reply.fault);
    return reply.result as never;
  }
}
