// A diagnostic's remedy in the page's own words: it names fields, buttons and tabs, not options and functions.
import type { Diagnostic, Suggestion } from "../../package/index.ts";

/** The labels of the fields above the editor. */
const FIELDS_IN_SIGHT: Record<string, string> = {
  language: "Language",
  entry: "Entry",
  profile: "Profile",
  defines: "Defines",
  overrides: "Overrides",
};

/** Those, and the labels of the fields under Options. */
const FIELDS: Record<string, string> = {
  ...FIELDS_IN_SIGHT,
  hlslVersion: "HLSL version",
  enable16bitTypes: "16-bit types",
  stage: "Stage",
  dialect: "Dialect",
  inputs: "Input semantics",
  outputs: "Output semantics",
  rootSignatureVersion: "Root signature version",
  validatorVersion: "Validator version",
  maxInstructions: "Instruction limit",
};

const OPEN_FILE = "the Open… button";
const RUN_TAB = "the Picture or Run tab";

/** What stands for the other options and for functions. The page compiles unasked, so `compile` has nothing. */
const ACTIONS: Record<string, string> = {
  includeDirectories: "the + button above the editor",
  includes: "the + button above the editor",
  pictures: "Choose an image…",
  maxSteps: "Run without a limit",
  trace: "the Passes tab",
  disassemble: OPEN_FILE,
  inspect: OPEN_FILE,
  validate: OPEN_FILE,
  sign: "Validate and sign under Options",
  compileRootSignature: "Root signature under Options",
  run: RUN_TAB,
  startingPipeline: RUN_TAB,
};

function spell(suggestion: Suggestion): string | undefined {
  if ("function" in suggestion) return ACTIONS[suggestion.function];
  const field = FIELDS[suggestion.option];
  if (!field) return ACTIONS[suggestion.option];
  if (suggestion.value !== undefined) return `“${suggestion.value}” in ${field}`;
  return suggestion.option in FIELDS_IN_SIGHT ? field : `${field} under Options`;
}

export function remedy({ advice, suggestions }: Diagnostic): string | undefined {
  const steps = suggestions.flatMap((suggestion) => spell(suggestion) ?? []);
  return steps.length > 0 ? `${advice}: ${steps.join(", ")}` : advice;
}

/** The message of a wrong call, with a field's label in the place of its option's name. */
export function withLabels(message: string): string {
  return message.replace(/^`(\w+)[^`]*`/, (quoted, option: string) => FIELDS[option] ?? quoted);
}
