// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

enum Kind : uint { First, Second };
struct Packed { uint low : 3; int signed_part : 3; Kind kind : 2; uint : 0; uint next : 4; };

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    Packed p = (Packed)0;
    p.low = 13;
    p.signed_part = 7;
    p.kind = Second;
    p.next = 1;
    put(p.low); // expect Out: 5
    put(p.signed_part); // expect Out: -1
    put(p.kind); // expect Out: 1
    put(p.low += 4); // expect Out: 1
    put(sizeof(Packed)); // expect Out: 8
    Packed copy = p;
    put(copy.signed_part + copy.next); // expect Out: 0

    // A cast from or to a scalar moves the whole integer.
    Packed unpacked = (Packed)(zero + 0x4d);
    put(100 * unpacked.kind + 10 * unpacked.signed_part + unpacked.low); // expect Out: 115
    unpacked.low = 0;
    put((uint)unpacked); // expect Out: 72
}
