// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

// A static member is initialized where it is defined, and not where it is declared.
struct Limits { static const int most; };
static const int given = Out[63] + 3;
const int Limits::most = 2 * given;

[numthreads(1, 1, 1)]
void main() {
    put(Limits::most); // expect Out: 6
}
