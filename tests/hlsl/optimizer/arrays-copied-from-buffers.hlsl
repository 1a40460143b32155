// dxc -T cs_6_0
// pipeline: { "resources": [
// pipeline:   { "name": "Fixed", "register": "t0", "format": "u32", "values": [1, 2] },
// pipeline:   { "name": "Changing", "register": "u1", "format": "u32", "values": [3, 4] },
// pipeline:   { "name": "Out", "register": "u0", "format": "u32", "size": 16 }] }
struct Pair {
    uint items[2];
    void raise(uint index) { add(index, 10); }
    void add(uint index, uint more) { items[index] += more; }
    void raiseFirst() { raise(0); }
};
StructuredBuffer<Pair> Fixed : register(t0);
RWStructuredBuffer<Pair> Changing : register(u1);
RWStructuredBuffer<uint> Out : register(u0);

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    Pair earlier = Changing[0];
    Changing[0].items[zero] = 9;
    Out[0] = earlier.items[zero]; // expect Out: 3
    Pair own = Fixed[0];
    own.raise(zero);
    Out[1] = own.items[zero]; // expect Out: 11
    Out[2] = Fixed[0].items[zero]; // expect Out: 1
    Pair other = Fixed[0];
    other.raiseFirst();
    Out[3] = other.items[zero]; // expect Out: 11
}
