// Node's files and streams, for the command line in crate/wasm/src/command.rs. It does what crate/src/main.rs does.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { isatty } from "node:tty";
import { getSystemErrorMap } from "node:util";

const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;
const CHUNK_BYTES = 64 << 10;

/** Where Node's words are not the system's. */
const REASONS: Record<string, string> = {
  EEXIST: "File exists",
  EISDIR: "Is a directory",
  ELOOP: "Too many levels of symbolic links",
  ENAMETOOLONG: "File name too long",
};

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

/** The action, which now throws a failure as the system's words for it. */
function throwingReason<Args extends unknown[], Result>(action: (...args: Args) => Result) {
  return (...args: Args): Result => {
    try {
      return action(...args);
    } catch (error) {
      const { code = "", errno = 0, message } = error as NodeJS.ErrnoException;
      const reason = REASONS[code] ?? getSystemErrorMap().get(errno)?.[1] ?? message;
      throw reason.charAt(0).toUpperCase() + reason.slice(1);
    }
  };
}

/** Another process may have made a shared pipe or terminal non-blocking. */
function retryingWhileBlocked(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

function writeStream(descriptor: number, bytes: Uint8Array): void {
  try {
    for (let done = 0; done < bytes.length; ) done += retryingWhileBlocked(() => fs.writeSync(descriptor, bytes, done));
  } catch (error) {
    // A reader such as `head` has all that it wanted.
    if (codeOf(error) !== "EPIPE") throw error;
  }
}

/** Reads up to the end, or until there are more than `limit` bytes. */
function read(path: string, limit: number): Uint8Array {
  const descriptor = path === "-" ? STDIN : fs.openSync(path, "r");
  const chunks: Buffer[] = [];
  try {
    for (let total = 0; total <= limit; ) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = retryingWhileBlocked(() => fs.readSync(descriptor, chunk, 0, chunk.length, null));
      if (length === 0) break;
      chunks.push(Buffer.from(chunk.subarray(0, length)));
      total += length;
    }
  } finally {
    if (descriptor !== STDIN) fs.closeSync(descriptor);
  }
  return Buffer.concat(chunks);
}

/** Equal for all that leads to one regular file, by a path or by a descriptor. */
function idOf(file: string | number): string | undefined {
  try {
    const stats = typeof file === "number" ? fs.fstatSync(file, { bigint: true }) : fs.statSync(file, { bigint: true });
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

function writeOutput(path: string, bytes: Uint8Array): void {
  const id = idOf(path);
  const stream = path === "-" ? STDOUT : [STDOUT, STDERR].find((descriptor) => id && idOf(descriptor) === id);
  const namesDescriptor = /^\/(dev\/fd|proc)\//.test(path);
  if (stream !== undefined) writeStream(stream, bytes);
  else if (namesDescriptor || (fs.existsSync(path) && !id)) fs.appendFileSync(path, bytes);
  else replaceFile(path, bytes);
}

/** Writes beside the file and renames, so that no reader ever sees half of it. A link stays a link. */
function replaceFile(path: string, bytes: Uint8Array): void {
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  const target = existing ? fs.realpathSync(path) : path;
  const temporary = join(dirname(target), `.dxil-prep-${process.pid}.tmp`);
  const descriptor = fs.openSync(temporary, "wx");
  try {
    try {
      fs.writeFileSync(descriptor, bytes);
      if (existing) fs.fchmodSync(descriptor, existing.mode);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(temporary, target);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

function showProgress(done: number, count: number): void {
  if (count === 1 || !isatty(STDERR)) return;
  const clearLine = "\r\x1b[K";
  writeStream(STDERR, Buffer.from(done === count ? clearLine : `${clearLine}${done}/${count}`));
}

export const system = {
  read: throwingReason(read),
  write: throwingReason(writeOutput),
  writeError: (text: string) => writeStream(STDERR, Buffer.from(text)),
  createDirectory: throwingReason((path: string) => fs.mkdirSync(path, { recursive: true })),
  fileId: (path: string) => idOf(path === "-" ? STDIN : path),
  outputIsTerminal: () => isatty(STDOUT),
  showProgress,
};
