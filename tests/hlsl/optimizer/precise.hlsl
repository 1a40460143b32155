// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "f32", "values": [0.25, 0.25, 0] }] }
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
    // Floats near 2^24 have no room for a quarter.
    precise float rounded = (Out[0] + 16777216.0) - 16777216.0;
    Out[0] = rounded; // expect Out: 0
    Out[1] = (Out[1] + 16777216.0) - 16777216.0; // expect Out: 0.25
    float zero = 0;
    precise float sine = sin(zero);
    Out[2] = sine; // expect Out: 0
}
// has: @dx.op.unary.f32(i32 13
