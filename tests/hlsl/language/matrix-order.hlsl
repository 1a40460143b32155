// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 },
// pipeline:   { "name": "Constants", "register": "b0", "format": "i32", "values": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
// pipeline:     16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31] }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

#pragma pack_matrix(row_major)
typedef int2x2 Rows;
#pragma pack_matrix(column_major)
struct Inner { int first[2]; int last; };
cbuffer Constants : register(b0) {
    int2x2 by_column;
    row_major int2x2 by_row;
    Rows aliased;
    Inner inner;
    int after;
};

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    put(by_column[0][1]); // expect Out: 4
    put(by_row[0][1]); // expect Out: 9
    put(aliased[1][0]); // expect Out: 20
    put(by_column[zero + 1][zero]); // expect Out: 1
    put(inner.last + after); // expect Out: 59
}
