// dxc -T cs_6_2
// pipeline: { "resources": [
// pipeline:   { "name": "Lists", "register": "t0", "format": "u32", "values": [2, 10, 11, 12, 1, 20, 21, 22] },
// pipeline:   { "name": "Bytes", "register": "t1", "format": "u32", "values": [9, 0, 30, 31, 32] },
// pipeline:   { "name": "Out", "register": "u0", "format": "u32", "size": 20 }] }
// lacks: alloca
// lacks: select
struct List {
    uint chosen;
    uint items[3];
    uint pick() { return items[chosen]; }
};
StructuredBuffer<List> Lists : register(t0);
ByteAddressBuffer Bytes : register(t1);
RWStructuredBuffer<uint> Out : register(u0);

uint before(List list) { return list.items[list.chosen - 1]; }

[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex) {
    List first = Lists[index];
    index++;
    Out[0] = first.items[first.chosen]; // expect Out: 12
    Out[1] = before(Lists[index]); // expect Out: 20
    Out[2] = first.pick(); // expect Out: 12
    List raw = Bytes.Load<List>(4 * index);
    Out[3] = raw.pick(); // expect Out: 30
    [unroll] for (uint i = 0; i < 2; i++) {
        List each = Lists[i];
        if (each.chosen == index) {
            Out[4] = each.pick(); // expect Out: 21
            break;
        }
    }
}
