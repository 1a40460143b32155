// The numbers of a run, between JavaScript and the forms that the interpreter takes and gives.
import type { Format } from "./types.ts";

/** A replacer for `JSON.stringify` that spells what JSON lacks as a pipeline file does. */
export function spellNumbers(_key: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
  if (typeof value === "bigint") return String(value);
  if (Object.is(value, -0)) return "-0.0";
  if (typeof value !== "number") return value;
  // JavaScript pads a large integer's first 17 digits with zeros, which makes it another 64-bit integer.
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return String(BigInt(value));
  if (Number.isFinite(value)) return value;
  if (Number.isNaN(value)) return "nan";
  return value > 0 ? "inf" : "-inf";
}

/** Node 20 has no `Float16Array`. */
function half(bits: number): number {
  const sign = bits >> 15 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

const ARRAYS = {
  f16: Uint16Array,
  f32: Float32Array,
  f64: Float64Array,
  i16: Int16Array,
  i32: Int32Array,
  i64: BigInt64Array,
  u16: Uint16Array,
  u32: Uint32Array,
  u64: BigUint64Array,
  unorm8: Uint8Array,
} satisfies Record<Format, unknown>;

export function readNumbers(buffer: ArrayBuffer, format: Format): (number | bigint)[] {
  const Stored = ARRAYS[format];
  const stored = [...new Stored(buffer, 0, Math.floor(buffer.byteLength / Stored.BYTES_PER_ELEMENT))];
  if (format === "f16") return stored.map((bits) => half(Number(bits)));
  return format === "unorm8" ? stored.map((byte) => Number(byte) / 255) : stored;
}
