// dxc -T cs_6_0
// pipeline: { "resources": [
// pipeline: { "name": "t0", "register": "t0", "format": "i32", "values": [0] },
// pipeline: { "name": "t1", "register": "t1", "format": "i32", "values": [1] },
// pipeline: { "name": "t2", "register": "t2", "format": "i32", "values": [2] },
// pipeline: { "name": "t3", "register": "t3", "format": "i32", "values": [3] },
// pipeline: { "name": "t4", "register": "t4", "format": "i32", "values": [4] },
// pipeline: { "name": "t23", "register": "t23", "format": "i32", "values": [23] },
// pipeline: { "name": "t5", "register": "t5", "format": "u32", "channels": 4, "values": [5, 0, 0, 0] },
// pipeline: { "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

// Variables come first, then what lies in structs, by first use, and last the tbuffer.
tbuffer Late { int late; };
struct Pair { Buffer<int> first; Buffer<int> rest[2]; };
cbuffer Block { Buffer<int> in_block; };
Pair pair;
Pair placed[2] : register(t20);
Buffer<int> unused;
Buffer<int> plain;
Buffer<int> fixed : register(t1);

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    put(plain[0]); // expect Out: 0
    put(fixed[0]); // expect Out: 1
    put(pair.rest[1][0]); // expect Out: 2
    put(pair.first[0]); // expect Out: 3
    put(in_block[0]); // expect Out: 4
    put(late); // expect Out: 5
    put(placed[1].first[0]); // expect Out: 23
}
