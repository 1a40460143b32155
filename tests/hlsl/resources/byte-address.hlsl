// dxc -T cs_6_2
// pipeline: { "resources": [
// pipeline: { "name": "t0", "register": "t0", "format": "i32", "values": [1, 2, 3, 4, 5, 6] },
// pipeline: { "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

ByteAddressBuffer In : register(t0);
struct Holder { int2x2 by_columns; };

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    put(In.Load2(8).y); // expect Out: 4
    put(In.Load<int2x2>(0)[0][1]); // expect Out: 2
    put(In.Load<Holder>(0).by_columns[0][1]); // expect Out: 3
    put(int(In.Load<int64_t>(16) >> 32)); // expect Out: 6
    uint status, bytes;
    put(In.Load(4, status)); // expect Out: 2
    put(CheckAccessFullyMapped(status)); // expect Out: 1
    In.GetDimensions(bytes);
    put(bytes); // expect Out: 24
}
