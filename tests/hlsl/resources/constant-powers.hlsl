// dxc -T cs_6_0 -O0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "f32", "size": 16 }] }
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
    Out[0] = float4(pow(float2(-2, 10), 3), pow(0.0f, 0.0f), pow(4.0f, -0.5f)); // expect Out: -8 1000 1 0.5
}
