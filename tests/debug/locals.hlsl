RWStructuredBuffer<float> Out;
cbuffer Given { float4 given; uint count; };

struct Light { float power; float3 color; };

void brighten(inout float3 shade) { shade.z = 9; }

[numthreads(1, 1, 1)]
void main() {
  float2 pair = given.xy * given.zw;
  Out[0] = pair.y;
  Light light = { 2, 3, 4, pair.x };
  Out[1] = light.color.z;
  brighten(light.color);
  row_major float2x2 rows = { 1, 2, 3, 4 };
  column_major float2x2 columns = { 1, 2, 3, 4 };
  rows._11 = columns._22 = 7;
  Out[2] = light.color.z + rows._12 + columns._12;
  float table[8];
  float sum = 0;
  for (uint i = 0; i < count; i++) {
    table[i] = Out[i];
    sum += given.x;
  }
  Out[3] = sum;
  float unused = 1;
  if (given.w > 0) unused = 2;
  Out[4] = table[count / 2];
}

// RUN: -T cs_6_0 -O3
// STORE: locals.hlsl:11 with pair@0=fmul pair@32=stored
// STORE: locals.hlsl:13 with light@0=2 light@32=3 light@64=4 light@96=stored
// STORE: locals.hlsl:18 with light@96=9 shade@64=9 rows@0=7 rows@32=2 columns@32=3 columns@96=7
// STORE: locals.hlsl:25 with table=alloca
// STORE: locals.hlsl:28 with unused=?
