// dxc -T cs_6_0
RWStructuredBuffer<int> Out;

[numthreads(4, 1, 1)]
void main() {
    [unroll] for (int i = 0; i != 7; i += 2) // error: more than 65536 iterations
        Out[i] = i;
}
