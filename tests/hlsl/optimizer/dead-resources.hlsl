// dxc -T cs_6_2 -O0
// lacks: i32 57, i8 0
// lacks: i32 57, i8 2
RWStructuredBuffer<float> Out;
StructuredBuffer<float> InDeadLoop, BehindConstant, InUnreadStatic;
cbuffer Bounds { uint Count; };
static float unread[100];

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    float unused = 0;
    for (uint i = 0; i < Count; i++) unused += InDeadLoop[i];
    float angle = 0;
    if (cos(angle) < 0.5) Out[1] = BehindConstant[0];
    unread[id] = InUnreadStatic[0];
    Out[0] = 1;
}
