// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

int pick(int x) { return 1; }
int pick(uint x) { return 2; }
int pick(float x) { return 3; }
int pick(float2 x) { return 4; }
int wide(uint64_t x) { return 1; }
int wide(float x) { return 2; }
int defaults(int a, int b = 10) { return a + b; }
struct Marker { int unused; };
Marker Tag() { return (Marker)0; }
int max(Marker marker, int x) { return 99; }
int later(int x, int step = 1);
int later(int x, int step) { return x + step; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    put(pick(1u)); // expect Out: 2
    put(pick(1.0f)); // expect Out: 3
    put(pick(1.0h)); // expect Out: 3
    put(pick(float2(1, 2))); // expect Out: 4
    put(wide(1u)); // expect Out: 1
    put(defaults(1) + defaults(1, 2)); // expect Out: 14
    put(max(Tag(), 1)); // expect Out: 99
    put(max(2, int(zero))); // expect Out: 2
    put(later(4)); // expect Out: 5
}
