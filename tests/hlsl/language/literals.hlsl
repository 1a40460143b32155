// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    put(010 + 0x10 + 'a'); // expect Out: 121
    put((1 << 40) >> 38); // expect Out: 4
    put(1L << 35); // expect Out: 8
    put(int((1LL << 35) >> 33)); // expect Out: 4
    put(0x1p-2f * 8 + 0x1.8p1 + 0X.8P+1); // expect Out: 6
    // The first lies halfway between two floats, and the second just above.
    put(asint(0x1.000001p0f) & 3); // expect Out: 0
    put(asint(0x1.00000100000000000001p0f) & 3); // expect Out: 1
    unsigned const int large = -1;
    put(large >> 31); // expect Out: 1
    put(7 / 2 * 2.0); // expect Out: 6
    put(-1 < 1u); // expect Out: 0
    put(-1 < 1); // expect Out: 1
    put(16777217.0 - 16777216.0); // expect Out: 1
    put(16777217.0f - 16777216.0f); // expect Out: 0
    double third = zero ? 1.0 : 1.0 / 3.0;
    put(third == 1.0L / 3.0L); // expect Out: 1
    uint64_t wide = zero ? 1 : 0x100000000;
    put(int(wide >> 32)); // expect Out: 1
    put(sizeof(half) + sizeof(double3) + sizeof(bool)); // expect Out: 32
}
