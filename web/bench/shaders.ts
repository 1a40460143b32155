// Shaders of any size, for the benchmark.

const VECTOR = "<4 x float>";
const BUFFER = `target("dx.RawBuffer", ${VECTOR}, 1, 0)`;
const BIND = `${BUFFER} @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v4f32_1_0t`;
const ELEMENT = "ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v4f32_1_0t";
const FAST = "reassoc nnan ninf nsz arcp afn";
const FUNCTIONS = ["cos", "exp2", "floor"];

function repeat(count: number, line: (at: number) => string, separator = "\n"): string {
  return Array.from({ length: Math.max(1, Math.round(count)) }, (_, at) => line(at)).join(separator);
}

const bind = (register: number): string =>
  `tail call ${BIND}(i32 0, i32 ${register}, i32 1, i32 0, i1 false, ptr @name)`;
const element = (handle: string, index: string): string => `tail call ${ELEMENT}(${BUFFER} ${handle}, i32 ${index})`;

/** A compute shader. `body` starts in `%start` with `%id` and `%x0`, and leaves `result` to be stored. */
function shader(body: string, result: string, rest = "", type = "float"): string {
  return `target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.2-unknown-shadermodel6.2-compute"

@name = private unnamed_addr constant [5 x i8] c"Data\\00"

define void @main() #0 {
start:
  %source = ${bind(0)}
  %target = ${bind(1)}
  %id = tail call i32 @llvm.dx.thread.id(i32 0)
  %from = ${element("%source", "%id")}
  %x0 = load ${type}, ptr %from, align 16
${body}
  %to = ${element("%target", "%id")}
  store ${type} ${result}, ptr %to, align 16
  ret void
}

${rest}
declare ${BIND}(i32, i32, i32, i32, i1, ptr)
declare ${ELEMENT}(${BUFFER}, i32)
declare i32 @llvm.dx.thread.id(i32)
declare ${VECTOR} @llvm.dx.lerp.v4f32(${VECTOR}, ${VECTOR}, ${VECTOR})
${FUNCTIONS.map((name) => `declare ${VECTOR} @llvm.${name}.v4f32(${VECTOR})`).join("\n")}

attributes #0 = { noinline nounwind "hlsl.numthreads"="64,1,1" "hlsl.shader"="compute" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 8}
`;
}

/** An unrolled shader on four-vectors. Each twenty instructions load, compute, branch, store and meet in a phi. */
export function typical(instructions: number): string {
  const rounds = Math.max(1, Math.round(instructions / 20));
  const round = (n: number): string => {
    const pick = (salt: number, count: number): number => (Math.imul(n * 8 + salt, 0x9e3779b1) >>> 16) % count;
    const arithmetic = (salt: number): string => `${["fadd", "fsub", "fmul"][pick(salt, 3)]} ${FAST} ${VECTOR}`;
    return `  %at${n} = add i32 %id, ${n + 1}
  %in${n} = ${element("%source", `%at${n}`)}
  %a${n} = load ${VECTOR}, ptr %in${n}, align 16
  %b${n} = tail call ${VECTOR} @llvm.${FUNCTIONS[pick(0, 3)]}.v4f32(${VECTOR} %a${n})
  %c${n} = ${arithmetic(1)} %b${n}, %x${n}
  %d${n} = ${arithmetic(2)} %c${n}, splat (float ${pick(3, 90) + 2}.5)
  %e${n} = shufflevector ${VECTOR} %d${n}, ${VECTOR} %b${n}, <4 x i32> <i32 0, i32 1, i32 2, i32 ${4 + pick(4, 4)}>
  %lane${n} = extractelement ${VECTOR} %d${n}, i64 ${pick(5, 4)}
  %test${n} = fcmp olt float %lane${n}, ${pick(6, 90)}.0
  br i1 %test${n}, label %taken${n}, label %met${n}

taken${n}:
  %f${n} = tail call ${VECTOR} @llvm.dx.lerp.v4f32(${VECTOR} %c${n}, ${VECTOR} %e${n}, ${VECTOR} %a${n})
  %g${n} = fneg ${VECTOR} %f${n}
  %less${n} = fcmp ogt ${VECTOR} %f${n}, %b${n}
  %h${n} = ${arithmetic(7)} %g${n}, %d${n}
  %i${n} = select <4 x i1> %less${n}, ${VECTOR} %h${n}, ${VECTOR} %e${n}
  %out${n} = ${element("%target", `%at${n}`)}
  store ${VECTOR} %i${n}, ptr %out${n}, align 16
  br label %met${n}

met${n}:
  %j${n} = phi ${VECTOR} [ %e${n}, %${n ? `met${n - 1}` : "start"} ], [ %i${n}, %taken${n} ]
  %x${n + 1} = ${arithmetic(4)} %j${n}, %x${n}`;
  };
  return shader(repeat(rounds, round), `%x${rounds}`, "", VECTOR);
}

/** A chain of `count` steps from `%x0`. */
function chain(count: number, step: (n: number) => string, rest = ""): string {
  return shader(repeat(count, step), `%x${count}`, rest);
}

export interface Shape {
  /** The larger of the two counts that are compared. */
  count: number;
  make: (count: number) => string;
}

/** Shaders that are large in one way each. */
export const shapes: Record<string, Shape> = {
  "instructions in one block": {
    count: 500_000,
    make: (count) => chain(count, (n) => `  %x${n + 1} = ${n % 2 ? "fadd" : "fmul"} float %x${n}, ${n}.5`),
  },
  blocks: {
    count: 100_000,
    make: (count) =>
      chain(
        count / 2,
        (n) => `  %test${n} = fcmp olt float %x${n}, ${n}.0
  br i1 %test${n}, label %taken${n}, label %met${n}
taken${n}:
  store float %x${n}, ptr %from
  br label %met${n}
met${n}:
  %x${n + 1} = phi float [ %x${n}, %${n ? `met${n - 1}` : "start"} ], [ ${n}.5, %taken${n} ]`,
      ),
  },
  "uses of one value": {
    count: 500_000,
    make: (count) => chain(count, (n) => `  %x${n + 1} = ${n % 2 ? "fadd" : "fmul"} float %x${n}, %x0`),
  },
  "nested loops": {
    count: 20_000,
    make(count) {
      const open = (n: number): string => `  br label %head${n}
head${n}:
  %x${n + 1} = phi float [ %x${n}, %${n ? `head${n - 1}` : "start"} ], [ %y${n}, %tail${n} ]`;
      const close = (n: number): string => `  br label %tail${n}
tail${n}:
  %y${n} = fadd float %${n + 1 === count ? `x${count}` : `y${n + 1}`}, 1.0
  %again${n} = fcmp olt float %y${n}, ${n}.0
  br i1 %again${n}, label %head${n}, label %done${n}
done${n}:`;
      return shader(`${repeat(count, open)}\n${repeat(count, (n) => close(count - 1 - n))}`, "%y0");
    },
  },
  functions: {
    count: 50_000,
    make: (count) =>
      chain(
        count,
        (n) => `  %x${n + 1} = call float @f${n}(float %x${n})`,
        repeat(
          count,
          (n) => `define internal float @f${n}(float %x) {\n  %y = fadd float %x, ${n}.5\n  ret float %y\n}`,
        ),
      ),
  },
  resources: {
    count: 20_000,
    make: (count) =>
      chain(
        count,
        (n) => `  %h${n} = ${bind(n + 2)}
  %p${n} = ${element(`%h${n}`, "%id")}
  %v${n} = load float, ptr %p${n}
  %x${n + 1} = fadd float %x${n}, %v${n}`,
      ),
  },
  globals: {
    count: 20_000,
    make: (count) =>
      chain(
        count,
        (n) => `  %p${n} = getelementptr [8 x float], ptr @g${n}, i32 0, i32 %id
  %v${n} = load float, ptr %p${n}
  %x${n + 1} = fadd float %x${n}, %v${n}`,
        repeat(
          count,
          (n) => `@g${n} = internal constant [8 x float] [${repeat(8, (at) => `float ${n + at}.0`, ", ")}]`,
        ),
      ),
  },
  "metadata nodes": {
    count: 200_000,
    make: (count) =>
      chain(
        count,
        (n) => `  %x${n + 1} = fadd float %x${n}, 1.5, !note !${n + 1}`,
        repeat(count, (n) => `!${n + 1} = !{!${n}, i32 ${n}}`),
      ),
  },
  "elements of a constant array": {
    count: 1_000_000,
    make: (count) =>
      shader(
        `  %p = getelementptr [${count} x float], ptr @table, i32 0, i32 %id\n  %x1 = load float, ptr %p`,
        "%x1",
        `@table = internal constant [${count} x float] [${repeat(count, (n) => `float ${n}.0`, ", ")}]`,
      ),
  },
};
