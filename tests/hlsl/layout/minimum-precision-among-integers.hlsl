// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "f32", "size": 24 }] }
RWStructuredBuffer<float3> Out;

struct Mixed { min16float weights[2]; int count; };
struct Row { float2 pairs[2]; int64_t wide; min16float last; };

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    Mixed all[2] = { 0.5, 1.5, 2, 3.5, 4.5, 5 };
    all[zero + 1].weights[zero] = -0.25;
    Out[0] = float3(all[1].weights[0], all[zero].weights[zero + 1], all[zero].count); // expect Out: -0.25 1.5 2
    Row row = { 1, 2, 3, 4, 5, (min16float)zero + 6 };
    Out[1] = float3(row.pairs[zero + 1], row.last); // expect Out: 3 4 6
}
