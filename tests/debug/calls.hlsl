#include "include/put.hlsli"

void both(uint first) {
  put(first, 10);
  put(first + 1, 20);
}

[numthreads(1, 1, 1)]
void main() {
  Out[0] = 5;
  both(2);
  both(4);
}

// RUN: -T cs_6_0 -O0
// RUN: -T cs_6_0 -O3
// STORE: calls.hlsl:10
// STORE: put.hlsli:4 < calls.hlsl:4 < calls.hlsl:11 with first=2 index=2 value=10
// STORE: put.hlsli:4 < calls.hlsl:5 < calls.hlsl:11 with first=2 index=3 value=20
// STORE: put.hlsli:4 < calls.hlsl:4 < calls.hlsl:12 with first=4 index=4 value=10
// STORE: put.hlsli:4 < calls.hlsl:5 < calls.hlsl:12 with first=4 index=5 value=20
