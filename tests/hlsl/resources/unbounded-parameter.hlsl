// dxc -T cs_6_0
// pipeline: { "resources": [
// pipeline: { "name": "t0", "register": "t0", "format": "i32", "values": [10] },
// pipeline: { "name": "t1", "register": "t1", "format": "i32", "values": [11] },
// pipeline: { "name": "t2", "register": "t2", "format": "i32", "values": [12] },
// pipeline: { "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

Buffer<int> pair[2] : register(t0);
Buffer<int> single[1] : register(t2);
int first(Buffer<int> buffers[], uint index) { return buffers[index][0]; }
int forward(Buffer<int> buffers[], uint index) { return first(buffers, index); }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    put(first(pair, zero + 1)); // expect Out: 11
    put(forward(single, zero)); // expect Out: 12
}
