// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    int minus = -7 + int(zero);
    put(minus / 2); // expect Out: -3
    put(minus % 4); // expect Out: -3
    put(minus / 2u); // expect Out: 2147483644
    put(minus >> 33); // expect Out: -4
    put(int(-2.9 + zero)); // expect Out: -2
    put(bool(0.5 + zero) + bool(minus)); // expect Out: 2
    put(~true); // expect Out: -2
    int2 cut = (int2)int4(1, 2, 3, 4);
    put(cut.y); // expect Out: 2
    int2x2 square = (int2x2)int4(1, 2, 3, 4);
    put(square[1][0]); // expect Out: 3
    int3x3 large = { 1, 2, 3, 4, 5, 6, 7, 8, 9 };
    put(((int2x2)large)._22); // expect Out: 5
    int i = 5;
    i *= 1.5;
    put(i); // expect Out: 7
    int3 splat = 2;
    put(dot(splat, int3(1, 2, 3))); // expect Out: 12
}
