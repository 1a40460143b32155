import { defineConfig, type Plugin } from "vite";

/** Has the browser refuse any request to another site. The development server needs more, so only builds get it. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:";

const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } }],
};

export default defineConfig({
  base: "./",
  plugins: [contentSecurityPolicy],
  worker: { format: "es" },
  build: { outDir: "../../dist/site", emptyOutDir: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 600 },
});
