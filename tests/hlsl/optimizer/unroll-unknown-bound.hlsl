// dxc -T cs_6_0
RWStructuredBuffer<int> Out;

[numthreads(4, 1, 1)]
void main(int id : SV_GroupIndex) {
    [unroll] for (int i = 0; i < id; i++) // error: its bound is not known at compile time
        Out[i] = i;
}
