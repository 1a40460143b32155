// What only DXC 1.9 compiles, or compiles differently. Each `DXC 1.9` line is one set of flags.
// DXC 1.9: -T lib_6_8
// DXC 1.9: -T cs_6_2 -E Halves -enable-16bit-types

struct Record { float x; };
RWStructuredBuffer<float> Values;

#if __SHADER_TARGET_STAGE == __SHADER_STAGE_LIBRARY
// A coalescing node may take derivatives.
[Shader("node")] [NodeLaunch("coalescing")] [numthreads(4, 4, 1)]
void Slopes([MaxRecords(4)] GroupNodeInputRecords<Record> records, uint index : SV_GroupIndex) {
  Values[index] = ddx(Values[index + 16]);
}
#endif

// The class of a half is read from its bits.
[shader("compute")] [numthreads(4, 1, 1)]
void Halves(uint index : SV_GroupIndex) {
  half value = (half)Values[index];
  Values[index] = isnan(value) + isinf(value) + isfinite(value);
}
