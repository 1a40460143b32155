// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

struct Pair { int a; float2 b; };

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    Pair pair = (Pair)3;
    put(pair.b.y); // expect Out: 3
    int list[] = { pair, int2(7, 8), { 9 } };
    put(sizeof(list) / 4); // expect Out: 6
    put(((Pair)list).b.y + list[5]); // expect Out: 12
    (int[2])list = (int[2])int2(20, 21);
    put(list[1] + list[2]); // expect Out: 24
    int4 v = 0;
    (int3)v = 5;
    put(v.z + v.w); // expect Out: 5
    Pair pairs[2] = { 1, 2, 3, 4, 5, 6 };
    put(((int4)pairs).w); // expect Out: 4
}
