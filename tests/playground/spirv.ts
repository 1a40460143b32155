const instruction = (opcode: number, ...operands: number[]) => [((operands.length + 1) << 16) | opcode, ...operands];

const MAIN = [0x6e69616d, 0];

/** A compute shader of 2 × 3 × 4 threads that does nothing. */
export const SPIRV = new Uint8Array(
  new Uint32Array([
    ...[0x07230203, 0x10000, 0, 5, 0],
    ...instruction(17, 1), // OpCapability Shader
    ...instruction(14, 0, 1), // OpMemoryModel Logical GLSL450
    ...instruction(15, 5, 1, ...MAIN), // OpEntryPoint GLCompute %1 "main"
    ...instruction(16, 1, 17, 2, 3, 4), // OpExecutionMode %1 LocalSize
    ...instruction(19, 2), // %2 = OpTypeVoid
    ...instruction(33, 3, 2), // %3 = OpTypeFunction %2
    ...instruction(54, 2, 1, 0, 3), // %1 = OpFunction
    ...instruction(248, 4), // OpLabel
    ...instruction(253), // OpReturn
    ...instruction(56), // OpFunctionEnd
  ]).buffer,
);
