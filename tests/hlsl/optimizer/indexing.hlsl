// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 28 }] }
// lacks: [8 x i32]
RWStructuredBuffer<int> Out;

struct Record { int before; int values[6]; int after; };
static Record kept;
static const int2x3 table = { 1, 2, 3, 4, 5, 6 };

[numthreads(1, 1, 1)]
void main(int zero : SV_GroupIndex) {
    // Only the array stays in memory.
    kept.before = zero + 7;
    kept.values[zero + 5] = 8;
    kept.after = zero + 9;
    Out[0] = kept.before * 100 + kept.values[zero + 5] * 10 + kept.after; // expect Out: 789
    Out[1] = kept.values[zero]; // expect Out: 0

    Out[2] = table[zero + 1].y; // expect Out: 5
    Out[3] = (table + zero + 10)[zero + 1].z; // expect Out: 16
    Out[4] = (table + zero + 10)[zero].y; // expect Out: 12

    int small[3] = { 30, 40, 50 };
    Out[5] = small[zero + 2]; // expect Out: 50
    int computed[3] = { zero + 1, zero + 2, zero + 3 };
    Out[6] = computed[zero + 1]; // expect Out: 2
}
