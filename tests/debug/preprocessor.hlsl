#include "include/put.hlsli"

[numthreads(1, 1, 1)]
void main() {
  PUT_TWICE(0);
#include "include/statement.hlsli"
  Out[4] = 4;
#line 100
  Out[5] = 5;
#line 7 "template.txt"
  Out[6] = 6;
  put(7, 7);
}

// RUN: -T cs_6_0 -O0
// RUN: -T cs_6_0 -O3
// STORE: preprocessor.hlsl:5
// STORE: preprocessor.hlsl:5
// STORE: statement.hlsli:2
// STORE: preprocessor.hlsl:7
// STORE: preprocessor.hlsl:100
// STORE: template.txt:7
// STORE: put.hlsli:4 < template.txt:8
