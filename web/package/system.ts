// Node's files and streams, for the command line in crate/src/wasm/host.rs. It does what crate/src/main.rs does.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { isatty } from "node:tty";
import { getSystemErrorMap } from "node:util";

/** Where Node's words are not the system's. */
const REASONS: Record<string, string> = {
  EEXIST: "File exists",
  EISDIR: "Is a directory",
  ELOOP: "Too many levels of symbolic links",
  ENAMETOOLONG: "File name too long",
};

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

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
function patiently(transfer: () => number): number {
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
    for (let done = 0; done < bytes.length; ) done += patiently(() => fs.writeSync(descriptor, bytes, done));
  } catch (error) {
    // A reader such as `head` has all that it wanted.
    if (codeOf(error) !== "EPIPE") throw error;
  }
}

/** Writes beside the file and renames, so that no reader ever sees half of it. */
function replaceFile(path: string, bytes: Uint8Array): void {
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) {
    // A device or a pipe, such as /dev/null, must stay what it is.
    fs.writeFileSync(path, bytes);
    return;
  }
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

export const system = {
  open: throwingReason((path: string) => (path === "-" ? 0 : fs.openSync(path, "r"))),
  size: throwingReason((descriptor: number) => fs.fstatSync(descriptor).size),
  readInto: throwingReason((descriptor: number, room: Uint8Array) =>
    patiently(() => fs.readSync(descriptor, room, 0, room.length, null)),
  ),
  close: throwingReason((descriptor: number) => descriptor === 0 || fs.closeSync(descriptor)),
  write: throwingReason((path: string, bytes: Uint8Array) =>
    path === "-" ? writeStream(1, bytes) : replaceFile(path, bytes),
  ),
  writeError: (text: string) => writeStream(2, Buffer.from(text)),
  createDirectory: throwingReason((path: string) => fs.mkdirSync(path, { recursive: true })),
  resolve: (path: string) => (fs.existsSync(path) ? fs.realpathSync(path) : undefined),
  isTerminal: isatty,
};
