// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

int classify(uint x) {
    int result = 0;
    switch (x) {
    case 0:
        int bonus = 100;
        result += bonus;
    case 1:
        bonus = 1;
        result += bonus;
        break;
    default:
        return 1000;
    case 2:
        result = 30;
    }
    return result;
}
int first_square_above(int limit) {
    for (int i = 0;; i++)
        if (i * i > limit) return i * i;
}

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    int total = 0;
    for (int i = 0; i < 10; i++) {
        if (i == 2) continue;
        if (i == 5) break;
        total += i;
    }
    put(total); // expect Out: 8
    do total--; while (total > 100);
    put(total); // expect Out: 7
    put(classify(zero) + classify(zero + 1) + classify(zero + 2) + classify(zero + 9)); // expect Out: 1132
    put(first_square_above(50 + zero)); // expect Out: 64
    if (int left = total - 7) put(-1); else put(left); // expect Out: 0
    int calls = 0;
    bool never = zero && ++calls;
    int chosen = zero ? ++calls : 5;
    put(calls + chosen); // expect Out: 5
    int x = 1;
    ++(++x);
    put((x += 1, x * 2)); // expect Out: 8
}
