// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

// The fields of a struct without a name are used as those of the struct around it.
struct Outer {
    int first;
    struct { int second, third; };
    int fourth;
};

[numthreads(1, 1, 1)]
void main() {
    Outer outer = { 1, 2, 3, 4 };
    outer.second += 5;
    put(100 * outer.second + 10 * outer.third + outer.fourth); // expect Out: 734
    put(sizeof(Outer)); // expect Out: 16
}
