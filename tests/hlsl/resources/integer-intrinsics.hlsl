// dxc -T cs_6_6
// pipeline: { "resources": [
// pipeline: { "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

static uint one;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    one = zero + 1;
    put(firstbithigh(one << 9)); // expect Out: 9
    put(firstbithigh(-int(one))); // expect Out: -1
    put(firstbitlow(uint64_t(one) << 40)); // expect Out: 40
    put(countbits(one * 0xf1)); // expect Out: 5
    put(reversebits(one << 30)); // expect Out: 2
    put(f32tof16(float(one))); // expect Out: 15360
    put(dot4add_i8packed(one * 0xff02, 0x0304, 10)); // expect Out: 15
    put(unpack_s8s32(pack_clamp_s8(int4(300 * one, 0, 0, 0))).x); // expect Out: 127
    put(AddUint64(uint2(0xffffffff, 1), uint2(one, 2)).y); // expect Out: 4
    put(WaveActiveSum(one + 2)); // expect Out: 3
    put(max(-min16int(one), min16int(-4))); // expect Out: -1
    // has: @dx.op.binary.i16
}
