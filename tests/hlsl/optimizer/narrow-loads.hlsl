// dxc -T cs_6_2
// has: i8 3, i32 4)
RWStructuredBuffer<float> Out;
ByteAddressBuffer In;

[numthreads(1, 1, 1)]
void main() {
    Out[0] = In.Load<float4>(0).y;
}
