// The two wasm files. Each is fetched when it is first needed, and compiled once for all workers.
import compilerUrl from "../../package/wasm/bindings_bg.wasm?url";
import nagaUrl from "../../package/wasm/naga_bg.wasm?url";

async function fetchModule(url: string): Promise<WebAssembly.Module> {
  const fault = (what: string) => new Error(`its wasm file, ${url.split("/").at(-1)}, ${what}`);
  const response = await fetch(url).catch(() => undefined);
  if (!response) throw fault("could not be fetched. Check the connection");
  if (!response.ok) throw fault(`is missing: the server answered ${response.status}`);
  const bytes = await response.arrayBuffer();
  // Some servers answer with a page of HTML for any file that they lack.
  if (new TextDecoder().decode(bytes.slice(0, 4)) !== "\0asm") throw fault("is missing: the server sent another file");
  return WebAssembly.compile(bytes).catch(() => Promise.reject(fault("is damaged, or too new for this browser")));
}

/** After a failure, the next call tries again. */
function loader(url: string): () => Promise<WebAssembly.Module> {
  let loading: Promise<WebAssembly.Module> | undefined;
  return () => {
    loading ??= fetchModule(url).catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

export const loadCompiler = loader(compilerUrl);

export const loadNaga = loader(nagaUrl);
