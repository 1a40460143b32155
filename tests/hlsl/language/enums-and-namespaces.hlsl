// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

enum Colour { Red, Green = 5, Blue };
static const int value = 1;
namespace outer {
    enum class Mode { Slow, Fast };
    struct Box { int inside; };
    int open(Box box) { return box.inside; }
    namespace inner {
        static const int value = 4;
        int twice(int x) { return 2 * x; }
    }
}
typedef int Three[3];

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    put(Blue); // expect Out: 6
    put((int)outer::Mode::Fast); // expect Out: 1
    put(outer::inner::value + ::value); // expect Out: 5
    using namespace outer::inner;
    put(twice(4)); // expect Out: 8
    outer::Box box = { 9 };
    put(open(box)); // expect Out: 9
    Three list = { 1, 2, 3 };
    put(list[Green - 3]); // expect Out: 3
}
