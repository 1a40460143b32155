// dxc -T cs_6_0
// has: phi i32
// A load at constant coordinates counts toward the size of a loop.
Texture2D<uint> Image;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    uint sum = 0;
    for (uint row = 0; row < 24; row++) sum += Image[id + uint2(0, row)];
    Out[0] = sum;
}
