// dxc -T cs_6_0
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
    [loop] for (int row = 0; row < 3; row++)
        [unroll] for (int column = 0; column < row; column++) // error: its bound is not known at compile time
            Out[3 * row + column] = 1;
}
