// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "values": [-76, 0, 0, 0] }] }
// has: , 3072
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
    int bits = Out[0]; // expect Out: -76
    Out[1] = ((bits >> 4) & 3) << 10; // expect Out: 3072
    Out[2] = ((bits >> 5) & 7) << 1; // expect Out: 10
    // This mask holds copies of the sign.
    Out[3] = ((bits >> 30) & 15) << 1; // expect Out: 30
}
