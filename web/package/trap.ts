/** Whether it is what the engine throws when the wasm traps or overflows its stack. */
export const isTrap = (thrown: unknown): thrown is Error =>
  thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError;

/** Words for a trap. Any other error stays as it is. */
export function explainTrap(thrown: unknown): unknown {
  if (!isTrap(thrown)) return thrown;
  return new Error(`dxil-prep ran out of memory or hit a bug of its own: ${thrown.message}`, { cause: thrown });
}
