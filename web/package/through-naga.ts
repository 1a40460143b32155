// Joins the two wasm files: naga's makes HLSL of a source, and the compiler's takes that.
// Nothing here imports naga's, so a page that does not need it does not load it.
import { DxilError } from "./error.ts";
import { isSpirv } from "./inputs.ts";
import type {
  CompileOptions,
  Listing,
  Options,
  Outcome,
  Source,
  Step,
  Trace,
  TraceOptions,
  Translated,
} from "./types.ts";

interface Translator {
  translate(source: Source, options?: Options): Translated;
  sourceLines(source: Source, options?: Options): Uint32Array;
}

/** A function of the compiler's, for HLSL. */
type Compiler<Result, Chosen> = (hlsl: string, options: Chosen) => Result;

let translator: Translator | undefined;

export function useTranslator(loaded: Translator): void {
  translator = loaded;
}

/** Whether a source is WGSL, GLSL or SPIR-V, which a browser takes only once `dxil-prep/naga` is loaded. */
export function needsNaga(source: Source, options?: Options): boolean {
  if (isSpirv(source, options)) return true;
  if (options?.language !== undefined) return options.language === "wgsl" || options.language === "glsl";
  return /\.(wgsl|glsl|vert|frag|comp)$/i.test(options?.filename ?? "");
}

function translate(source: Source, options: Options | undefined): Translated {
  if (translator) return translator.translate(source, options);
  throw new Error('WGSL, GLSL and SPIR-V need naga: call `await init()` of "dxil-prep/naga" first');
}

export function withoutNagaOptions<Chosen extends Options>(options: Chosen | undefined): Chosen {
  const { stage, overrides, bindings, varyings, skipChecks, ...others } = options ?? ({} as Options);
  return others as Chosen;
}

/** Compiles naga's HLSL, and adds naga's share to the result. */
function compileTranslated<Result extends Outcome, Chosen extends Options>(
  { hlsl, translation, warnings }: Translated,
  options: Chosen | undefined,
  compiler: Compiler<Result, Chosen>,
): Result {
  // From `translated`, the bindings take the language, the entry and the profile.
  const translated = [translation.hlslEntry, translation.profile, translation.enable16bitTypes];
  const result = compiler(hlsl, { ...withoutNagaOptions(options), translated });
  return { ...result, warnings: [...warnings, ...result.warnings], translation };
}

export function throughNaga<Result extends Outcome, Chosen extends Options>(
  source: Source,
  options: Chosen | undefined,
  compiler: Compiler<Result, Chosen>,
): Result {
  return compileTranslated(translate(source, options), options, compiler);
}

export function emitHlsl(source: Source, options: CompileOptions): Outcome & { text: string } {
  const { emit, ...others } = options;
  const { hlsl, translation, warnings } = translate(source, others);
  return { text: hlsl, warnings, dependencies: [], translation };
}

const NAGA_STEP = { pass: "naga", summary: "Reads and validates the source, and writes one entry as HLSL" };

function hlslListing(text: string, sourceLines: Uint32Array, filename: string): Listing {
  return {
    text,
    sourceLines,
    sourceFiles: new Uint32Array(sourceLines.length),
    files: [filename],
    graphs: [],
  };
}

/** The compiler's main file is the HLSL, which comes second among the files of the whole trace. */
function afterNaga(step: Step, filename: string): Step {
  if (!step.listing) return step;
  const { sourceFiles, files } = step.listing;
  const listing = { ...step.listing, sourceFiles: sourceFiles.map((index) => index + 1), files: [filename, ...files] };
  return { ...step, listing };
}

/** A trace whose first step is naga. */
export function traceThroughNaga(
  source: Source,
  options: TraceOptions | undefined,
  trace: Compiler<Trace, TraceOptions>,
): Trace {
  const { filename = "input", show } = options ?? {};
  const start = performance.now();
  let first: Step | undefined;
  const withFirst = (steps: Step[] = []): Step[] => [
    first ?? { ...NAGA_STEP, status: "failed", milliseconds: performance.now() - start },
    ...steps.map((step) => afterNaga(step, filename)),
  ];
  try {
    const translated = translate(source, options);
    first = { ...NAGA_STEP, status: "done", milliseconds: performance.now() - start };
    if (translator && (show?.includes(0) ?? true)) {
      first.listing = hlslListing(translated.hlsl, translator.sourceLines(source, options), filename);
    }
    const later = show?.filter((index) => index > 0).map((index) => index - 1);
    const traced = compileTranslated(translated, { ...options, show: later }, trace);
    return { ...traced, steps: withFirst(traced.steps) };
  } catch (error) {
    throw error instanceof DxilError ? new DxilError(error.diagnostics, withFirst(error.steps)) : error;
  }
}
