/** Words for what the engine throws when the wasm traps or overflows its stack. Any other error stays as it is. */
export function explainTrap(thrown: unknown): unknown {
  if (!(thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError)) return thrown;
  return new Error(`dxil-prep ran out of memory or hit a bug of its own: ${thrown.message}`, { cause: thrown });
}
