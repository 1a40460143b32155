#include "include/put.hlsli"

[numthreads(1, 1, 1)]
void main() {
  uint sum = 0;
  [unroll] for (uint i = 1; i < 4; i++) {
    sum += i;
    if (i == 2)
      put(i, sum);
    else
      Out[i] = sum;
  }
  Out[0] = sum;
}

// RUN: -T cs_6_0 -O0
// RUN: -T cs_6_0 -O3
// STORE: unrolled.hlsl:11 with i=1 sum=1
// STORE: put.hlsli:4 < unrolled.hlsl:9 with i=2 sum=3 value=3
// STORE: unrolled.hlsl:11 with i=3 sum=6
// STORE: unrolled.hlsl:13 with sum=6
