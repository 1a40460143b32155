// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    int list[3] = { 1, 2, 3 };
    list[zero] = 7;
    list[zero + 3] = 8;
    put(list[zero + 3]); // expect Out: 0
    put(int2(5, 6)[zero + 2]); // expect Out: 0
    put(list[zero] + list[zero + 2]); // expect Out: 10
}
