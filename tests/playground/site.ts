import { join } from "node:path";
import { preview } from "vite";
import { root } from "../support.ts";

/** Serves the built site on this machine, below a base path. */
export async function serveSite(): Promise<{ url: string; close(): Promise<void> }> {
  const server = await preview({
    root: join(root, "web/playground"),
    base: "/some/base/path/",
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}
