// dxc -T cs_6_2 -enable-16bit-types
// pipeline: { "resources": [
// pipeline: { "name": "t0", "register": "t0", "format": "u32", "channels": 4, "values": [3, 327684, 0, 1073741824, 8, 0, 0, 0, 9, 0, 0, 0] },
// pipeline: { "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

tbuffer Rows : register(t0) { int word; int16_t2 halves; double wide; int list[2]; };

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    put(word); // expect Out: 3
    put(halves.y); // expect Out: 5
    put(int(wide)); // expect Out: 2
    put(list[zero + 1]); // expect Out: 9
}
