// dxc -T cs_6_3
// has: cbufferLoadLegacy.i64
// pipeline: { "resources": [
// pipeline: { "name": "Constants", "register": "b0", "format": "u32", "values": [1, 2, 0, 0, 3, 4, 0, 0] },
// pipeline: { "name": "Out", "register": "u0", "format": "u32", "size": 8 }] }
cbuffer Constants { uint64_t wide[2]; }
RWStructuredBuffer<uint64_t> Out;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    Out[0] = wide[zero + 1] + 1; // expect Out: 4 4
}
