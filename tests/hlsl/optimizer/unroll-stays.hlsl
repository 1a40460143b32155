// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

// No bound of these is a constant, and DXC compiles each.
[numthreads(1, 1, 1)]
void main(int zero : SV_GroupIndex) {
    int sum = 0;
    [unroll] for (int i = zero; i < zero + 3; i++) sum += i;
    put(sum); // expect Out: 3
    [unroll] for (uint j = 0; j < ((zero + 12) & 7); j++) sum += 10;
    put(sum); // expect Out: 43
    [unroll] for (int k = 0; k < zero + 9 && sum < 45; k++) sum++;
    put(sum); // expect Out: 45
}
