// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

static int global;
void both(inout int a, inout int b) { a += 10; b += 20; }
int changes_global(inout int a) { global = 50; return ++a; }
void gives(out int value) { value = 7; }
int spoils(int list[3]) { list[0] = 9; return list[0]; }
void shift(inout int to[3], int from[3]) { to[1] = from[0]; to[2] = from[1]; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    int x = 1;
    both(x, x);
    put(x); // expect Out: 21
    global = 1;
    put(changes_global(global)); // expect Out: 2
    put(global); // expect Out: 2
    float f = 0;
    gives(f);
    put(f); // expect Out: 7
    int3 v = 0;
    gives(v.y);
    put(v.x + v.y); // expect Out: 7
    int list[3] = { 1, 2, 3 };
    put(spoils(list) + list[0]); // expect Out: 10
    shift(list, list);
    put(list[2]); // expect Out: 2
}
