// dxc -T cs_6_0
// pipeline: { "resources": [
// pipeline: { "name": "Out", "register": "u0", "format": "f32", "size": 256 }] }
RWStructuredBuffer<float> Out : register(u0);
static uint count;
void put(float value) { Out[count++] = value; }

static float one;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    one = zero + 1;
    put(pow(-3 * one, 2)); // expect Out: 9
    put(pow(2 * one, 3)); // expect Out: ~8
    put(atan2(one, -one)); // expect Out: ~2.3562
    put(fmod(-5.5 * one, 2)); // expect Out: ~-1.5
    put(round(2.5 * one)); // expect Out: 2
    put(smoothstep(0, 4, one)); // expect Out: ~0.15625
    put(determinant(float2x2(one, 2, 3, 4))); // expect Out: -2
    put(mul(float2(one, 2), float2x2(1, 2, 3, 4)).y); // expect Out: 10
    put(cross(float3(one, 0, 0), float3(0, 1, 0)).z); // expect Out: 1
    put(distance(float2(one, 1), float2(4, 5))); // expect Out: ~5
    put(reflect(float2(one, -1), float2(0, 1)).y); // expect Out: 1
    float exponent;
    put(frexp(12 * one, exponent) + exponent); // expect Out: 4.75
    put(isfinite(min16float(one))); // expect Out: 1
    put(float(NonUniformResourceIndex(double(one) / 4))); // expect Out: 0.25
}
