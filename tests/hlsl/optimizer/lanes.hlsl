// dxc -T cs_6_0 -HV 2021
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 80 }] }
RWStructuredBuffer<int4> Out;

void put(uint row, uint lane, int value) { Out[row][lane] = value; }

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    int sum;
    [flatten] if (lane == 0) sum = WaveActiveSum(1); else sum = WaveActiveSum(1);
    put(0, lane, sum); // expect Out: 1 3 3 3

    // The operand is invariant, and the lanes are not.
    sum = 0;
    for (uint i = 0; i <= lane; i++) sum += WaveActiveSum(1);
    put(1, lane, sum); // expect Out: 4 7 9 10

    // Lanes that break in different iterations count apart, and meet after the loop.
    [unroll] for (uint j = 0; j < 4; j++) {
        if (j == lane / 2) {
            sum = WaveActiveSum(1);
            break;
        }
    }
    put(2, lane, sum); // expect Out: 2 2 2 2
    put(3, lane, WaveActiveSum(1)); // expect Out: 4 4 4 4

    // The lanes that fail either test meet in the `else`.
    if (lane != 0 && 6 / lane == 3) sum = 0; else sum = WaveActiveSum(1);
    put(4, lane, sum); // expect Out: 3 3 0 3
}
