import { init } from "../../package/index.ts";
import { init as initNaga } from "../../package/naga.ts";
import { type Jobs, jobs } from "./jobs.ts";

export interface Request {
  wasm: WebAssembly.Module;
  /** Only for a job that needs it. */
  naga?: WebAssembly.Module;
  name: keyof Jobs;
  args: unknown[];
}

export type Reply = { result: unknown } | { fault: string };

self.onmessage = async ({ data: { wasm, naga, name, args } }: MessageEvent<Request>) => {
  let reply: Reply;
  try {
    await init(wasm);
    if (naga) await initNaga(naga);
    reply = { result: Reflect.apply(jobs[name], undefined, args) };
  } catch (error) {
    reply = { fault: error instanceof Error ? error.message : String(error) };
  }
  self.postMessage(reply);
};
