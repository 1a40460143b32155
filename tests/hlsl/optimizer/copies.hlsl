// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 12 },
// pipeline:   { "register": "b0", "format": "i32", "values": [1, 2, 0, 0, 3, 4, 0, 0, 5, 6, 0, 0, 7, 8, 0, 0,
// pipeline:     9, 10, 0, 0, 11, 12, 0, 0, 13, 14, 0, 0, 15, 16, 0, 0, 17, 18, 0, 0, 19, 20, 0, 0] }] }
// lacks: [20 x i32]
RWStructuredBuffer<int> Out;
cbuffer Constants : register(b0) { column_major int2x2 Matrices[5]; };

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    int2x2 copy[5] = Matrices;
    Out[0] = copy[zero + 3][0][1]; // expect Out: 15
    Out[1] = copy[zero + 4][zero + 1].x; // expect Out: 18

    // These are out of step with their source.
    int picks[5] = { Matrices[0]._11, Matrices[1]._11, Matrices[2]._11, Matrices[4]._11, Matrices[3]._11 };
    Out[2] = picks[zero + 3]; // expect Out: 17
}
