// dxc -T cs_6_0 -HV 2016
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "f32", "size": 16 }] }
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    float base = zero - 2.0;
    Out[0] = float4(pow(base, 3), pow(base, 0), pow(float2(base, 4), -1)); // expect Out: -8 1 -0.5 0.25
}
