// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 64 }] }
RWStructuredBuffer<int4> Out;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    int4 v = int4(1, 2, 3, 4);
    v.wx = v.xy;
    Out[0] = v; // expect Out: 2 2 3 1
    v.zyx[zero] = 7;
    Out[1] = v.rrba; // expect Out: 2 2 7 1

    int2x2 m = { 1, 2, 3, 4 };
    m._m01_m10 = m._21_12;
    m[zero + 1].y += 5;
    Out[2] = int4(m[0], m[1]); // expect Out: 1 3 2 9
    Out[3] = 5.xxxx; // expect Out: 5 5 5 5
}
