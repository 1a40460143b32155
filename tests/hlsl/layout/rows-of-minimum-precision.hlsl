// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "size": 12 },
// pipeline:   { "register": "b0", "values": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19] }] }
RWStructuredBuffer<uint> Out;

struct Small { min16uint number; };

cbuffer Constants {
    bool2x2 flags;
    uint afterFlags;
    Small small;
    min16uint afterSmall;
};

[numthreads(1, 1, 1)]
void main() {
    Out[0] = afterFlags; // expect Out: 8
    Out[1] = small.number; // expect Out: 12
    Out[2] = afterSmall; // expect Out: 16
}
