// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
// lacks: phi
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)]
void main(int zero : SV_GroupIndex) {
    const int taps = zero == 1 ? 4 : 2;
    [unroll] for (int i = 0; i < taps; i++) Out[i] = i + 1; // expect Out: 1 2 0
}
