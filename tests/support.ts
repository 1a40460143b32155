// What the JavaScript tests share.
import assert from "node:assert/strict";
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DxilError } from "../web/package/error.ts";
import { nativeCommand } from "../web/scripts/build.ts";
import { type Command, root } from "../web/scripts/shell.ts";

export { nativeCommand, root };

export const examplePath = (name: string) => join(root, "web/playground/examples", name);

export const example = (name: string) => readFileSync(examplePath(name), "utf8");

export function execute([program, ...args]: Command, options: SpawnSyncOptions = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { maxBuffer: Infinity, ...options });
  if (error) throw error;
  return { status, stdout: new Uint8Array(stdout as Buffer), stderr: String(stderr) };
}

export const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

/** What a command that must succeed prints. */
export function succeed(command: Command, options: SpawnSyncOptions = {}): Uint8Array {
  const { status, stdout, stderr } = execute(command, options);
  assert.equal(status, 0, `${command.join(" ")}\n${text(stdout)}\n${stderr}`);
  return stdout;
}

/** What the native program makes of `input`. */
export const native = (command: string, input: string | Uint8Array, ...flags: string[]) =>
  succeed([nativeCommand, command, "-", ...flags], { input });

export const nativeContainer = (source: string, ...flags: string[]) => native("compile", source, "-o", "-", ...flags);

/** The error of a call that must find its input faulty. */
export function refusal(call: () => unknown): DxilError {
  try {
    call();
  } catch (error) {
    if ((error as Error).name === "DxilError") return error as DxilError;
    throw error;
  }
  assert.fail("the input was accepted");
}

const scratchFolders: string[] = [];
process.once("exit", () => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true });
});

/** A folder outside the checkout, which goes when the process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "dxil-prep-"));
  scratchFolders.push(folder);
  return folder;
}

/** DXIL has no sine of a double. The fault is on line 4, in a function that is inlined on line 9. */
export const FAULT_IN_CALLEE = `target triple = "dxil-pc-shadermodel6.0-compute"
@shared = addrspace(3) global double undef
define internal double @callee(double %x) {
  %sine = call double @llvm.sin.f64(double %x)
  ret double %sine
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = load double, ptr addrspace(3) @shared
  %y = call double @callee(double %x)
  store double %y, ptr addrspace(3) @shared
  ret void
}
declare double @llvm.sin.f64(double)
`;

/** A compute shader of about this many instructions: vector arithmetic, loads and stores, branches and phis. */
export function bigShader(instructions: number): string {
  const [vector, buffer] = ["<4 x float>", 'target("dx.RawBuffer", <4 x float>, 1, 0)'];
  const steps = Math.ceil(instructions / 10);
  const step = (_: unknown, n: number) => `
  %index${n} = add i32 %id, ${n}
  %slot${n} = call ptr @llvm.dx.resource.getpointer(${buffer} %data, i32 %index${n})
  %loaded${n} = load ${vector}, ptr %slot${n}
  %product${n} = fmul fast ${vector} %loaded${n}, %carried${n}
  %lane${n} = extractelement ${vector} %product${n}, i32 ${n % 4}
  %large${n} = fcmp ogt float %lane${n}, 1.0
  br i1 %large${n}, label %write${n}, label %join${n + 1}
write${n}:
  store ${vector} %product${n}, ptr %slot${n}
  br label %join${n + 1}
join${n + 1}:
  %carried${n + 1} = phi ${vector} [ %loaded${n}, %join${n} ], [ %product${n}, %write${n} ]`;
  return `target triple = "dxilv1.2-unknown-shadermodel6.2-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
join0:
  %data = call ${buffer} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %carried0 = fadd ${vector} splat (float 1.0), splat (float 2.0)${Array.from({ length: steps }, step).join("")}
  ret void
}
declare ${buffer} @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer(${buffer}, i32)
declare i32 @llvm.dx.thread.id(i32)
`;
}
