// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

// A built-in function that fits comes before the user's.
int abs(int x) { return 99; }
template <typename T> T max(T a, T b) { return 99; }
namespace own { int sign(int x) { return 7; } int call() { return sign(-3); } }

// These fit no built-in one.
int cross(int2 a, int2 b) { return a.x * b.y - a.y * b.x; }
float3 refract(float3 ray, float3 normal, float3 eta) { return 8; }
enum Flags { None, Some };
uint asuint(Flags flags) { return 9; }

struct Vector { int min(int a, int b) { return 5; } int call() { return min(1, 2); } };

[numthreads(1, 1, 1)]
void main(int zero : SV_GroupIndex) {
    put(abs(zero - 2)); // expect Out: 2
    put(max(zero, zero + 3)); // expect Out: 3
    put(own::call()); // expect Out: -1
    put(own::sign(-3)); // expect Out: 7
    put(::abs(zero - 4)); // expect Out: 4
    put(cross(int2(2, 0), int2(0, 3))); // expect Out: 6
    float3 ones = 1;
    put(refract(ones, ones, ones).x); // expect Out: 8
    Flags flags = Some;
    put(asuint(flags)); // expect Out: 9
    Vector v;
    put(v.call()); // expect Out: 5
}
