// dxc -T cs_6_0 -HV 2021
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 44 }] }
// lacks: llvm.loop
RWStructuredBuffer<int> Out;

static const int limits[3] = { 2, 5, 3 };

[numthreads(1, 1, 1)]
void main(int zero : SV_GroupIndex) {
    // The inner bound is known only in each copy of the outer loop.
    int sum = zero;
    [unroll] for (int i = 0; i < 4; i++)
        [unroll] for (int j = 0; j <= i; j++)
            sum += i * j;
    Out[0] = sum; // expect Out: 25

    sum = 0;
    int k;
    [unroll] for (k = 1; k < 100; k *= 2) {
        if (k == zero + 2) continue;
        if (k > zero + 20) break;
        sum += k;
    }
    Out[1] = sum; // expect Out: 29
    Out[2] = k; // expect Out: 32

    // A count ends the loop early, and never makes it longer.
    sum = 0;
    [unroll(3)] for (k = 0; k < zero + 10; k++) sum += 10;
    Out[3] = sum + k; // expect Out: 33
    [unroll(8)] for (k = 0; k < zero + 5; k++) {}
    Out[4] = k; // expect Out: 5
    k = 0;
    [unroll(2)] do { k++; } while (k < zero + 9);
    Out[5] = k; // expect Out: 2
    [unroll(4)] for (k = 0; k < 6; k++) {}
    Out[6] = k; // expect Out: 4

    [unroll] for (k = 0; k < 4 && k != zero + 7; k++) {}
    Out[7] = k; // expect Out: 4

    sum = zero;
    [unroll] for (int row = 0; row < 3; row++)
        [unroll] for (int column = 0; column < limits[row]; column++)
            sum++;
    Out[8] = sum; // expect Out: 10

    sum = zero;
    [unroll] for (float x = 0; x < dot(float2(1, 2), 0.5); x += 0.25) sum++;
    Out[9] = sum; // expect Out: 6

    [unroll] do { if (zero == 0) break; sum = 0; } while (false);
    Out[10] = sum; // expect Out: 6
}
