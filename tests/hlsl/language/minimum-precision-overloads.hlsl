// dxc -T cs_6_2 -enable-16bit-types
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

int pick(half x) { return 1; }
int pick(min16float x) { return 20; }
int pick(min10float x) { return 300; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    put(pick(half(1)) + pick(min16float(1) * 2.0) + pick(min10float(1))); // expect Out: 321
    put(sizeof(min16float) + sizeof(min16int2)); // expect Out: 6
}
