RWStructuredBuffer<float> Out;

float first() { Out[0] = 1; return 2; }
static float start = first();

float main(float x : X) : SV_Target {
  float y = x * start;
  return y;
}

// RUN: -T ps_6_0 -O0
// RUN: -T ps_6_0 -O3
// STORE: outputs.hlsl:3 < outputs.hlsl:4
// STORE: outputs.hlsl:8 with y=stored
