// dxc -T cs_6_6
// pipeline: { "resources": [
// pipeline: { "name": "u1", "register": "u1", "format": "i32", "values": [5, 0, 1, 0] },
// pipeline: { "name": "u2", "register": "u2", "format": "i32", "channels": 4, "values": [1, 2, 3, 4, 5, 6, 7, 8] },
// pipeline: { "name": "u3", "register": "u3", "format": "i32", "values": [0, 0] },
// pipeline: { "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

globallycoherent RWByteAddressBuffer Bytes : register(u1);
RWBuffer<int4> Typed : register(u2);
AppendStructuredBuffer<int> Queue : register(u3);
groupshared int shared_word;
// has: { i32 20491, i32 0 }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    uint old;
    Bytes.InterlockedMin(0, -3, old);
    put(old); // expect Out: 5
    put(Bytes.Load(0)); // expect Out: -3
    uint64_t wide;
    Bytes.InterlockedAdd64(8, 0xffffffff, wide);
    put(Bytes.Load(12)); // expect Out: 1
    shared_word = 4;
    InterlockedCompareStore(shared_word, 4, 9);
    put(shared_word); // expect Out: 9
    // A lane past the end does not reach into the next element.
    Typed[0][zero + 4] = 0;
    put(Typed[1].x); // expect Out: 5
    Queue.Append(6);
    Queue.Append(7); // expect u3: 6 7
}
