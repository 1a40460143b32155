// dxc -T cs_6_0 -HV 2018
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

struct A { int x; };
struct B { int y; };
int of_b(B b) { return b.y; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    int calls = 0;
    bool never = zero && ++calls;
    int chosen = zero ? ++calls : 5;
    put(calls + chosen); // expect Out: 7
    int decided = 2 > 1 ? 5 : ++calls;
    put(calls + decided); // expect Out: 7
    int2 picked = bool2(true, zero) ? int2(1, 2) : 9;
    put(picked.x + picked.y); // expect Out: 10
    for (int i = 0; i < 3; i++) {}
    put(i); // expect Out: 3
    A a = { 4 };
    put(of_b(a)); // expect Out: 4
}
