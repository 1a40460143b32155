// dxc -T cs_6_2 -enable-16bit-types
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "size": 12 },
// pipeline:   { "register": "b0", "format": "u16", "values": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] }] }
RWStructuredBuffer<uint> Out;

cbuffer Constants {
    uint16_t2x2 m;
    // The last column counts as 8 bytes, though it fills 4.
    uint16_t after;
};

[numthreads(1, 1, 1)]
void main() {
    Out[0] = m[1][0]; // expect Out: 1
    Out[1] = m[1][1]; // expect Out: 9
    Out[2] = after; // expect Out: 12
}
