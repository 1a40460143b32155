import { init } from "../../package/index.ts";
import { type Jobs, jobs } from "./jobs.ts";

export interface Request {
  wasm: WebAssembly.Module;
  name: keyof Jobs;
  args: unknown[];
}

export type Reply = { result: unknown } | { fault: string };

self.onmessage = async ({ data: { wasm, name, args } }: MessageEvent<Request>) => {
  let reply: Reply;
  try {
    await init(wasm);
    reply = { result: Reflect.apply(jobs[name], undefined, args) };
  } catch (error) {
    reply = { fault: error instanceof Error ? error.message : String(error) };
  }
  self.postMessage(reply);
};
