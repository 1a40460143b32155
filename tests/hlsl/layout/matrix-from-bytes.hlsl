// dxc -T cs_6_2
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "size": 24 },
// pipeline:   { "register": "t0", "values": [0, 1, 2, 3, 4, 5] }] }
ByteAddressBuffer In;
RWStructuredBuffer<uint3> Out;

struct Holder { uint2x3 m; };

[numthreads(1, 1, 1)]
void main() {
    // A lone matrix is read by rows, and a field in its own order.
    Out[0] = In.Load<uint2x3>(0)[1]; // expect Out: 3 4 5
    Out[1] = In.Load<Holder>(0).m[1]; // expect Out: 1 3 5
}
