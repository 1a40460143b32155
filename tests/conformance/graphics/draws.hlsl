// Shaders for draws. Every triangle covers the viewport.

struct Varyings {
  float4 position : SV_Position;
  float across : ACROSS;  // From 0 at the left of the viewport to 4 at its right.
  nointerpolation uint instance : INSTANCE;
  nointerpolation float corner : CORNER;
};

Varyings cover(uint vertex : SV_VertexID, uint instance : SV_InstanceID) {
  float2 uv = float2(vertex % 3 == 1, vertex % 3 == 2) * 2;
  Varyings v = { float4(uv * float2(2, -2) + float2(-1, 1), 0.5, 1), uv.x * 4, instance, 10 + vertex };
  return v;
}

Varyings clipped(uint vertex : SV_VertexID, uint instance : SV_InstanceID, out float2 clip : SV_ClipDistance,
                 out float cull : SV_CullDistance) {
  Varyings v = cover(vertex, instance);
  clip = float2(v.across - 1, 3 - v.across);
  cull = instance == 0 ? v.across - 7 : -1;
  return v;
}

float across(Varyings v) : SV_Target {
  return v.across + 100 * v.instance;
}

float4 evaluated(Varyings v) : SV_Target {
  return float4(EvaluateAttributeSnapped(v.across, int2(4, 0)), EvaluateAttributeCentroid(v.across),
                EvaluateAttributeAtSample(v.across, 0), ddx(v.across));
}

float4 barycentric(Varyings v, float3 weights : SV_Barycentrics) : SV_Target {
  return float4(weights.xy, v.corner, GetAttributeAtVertex(v.corner, 2));
}

uint4 generated(Varyings v, uint primitive : SV_PrimitiveID, bool is_front : SV_IsFrontFace) : SV_Target {
  return uint4(primitive, v.instance, is_front, WaveActiveCountBits(true));
}

float own_depth(Varyings v, out float depth : SV_Depth, out uint coverage : SV_Coverage) : SV_Target {
  depth = v.across - 1;
  coverage = v.across > 3 ? 2 : 1;
  return 1;
}

RWStructuredBuffer<uint> Counts : register(u0);

float late(Varyings v) : SV_Target {
  InterlockedAdd(Counts[0], 1);
  if (v.across < 2) discard;
  return 1;
}

[earlydepthstencil]
float early(Varyings v) : SV_Target {
  return late(v);
}

RasterizerOrderedStructuredBuffer<uint> Digits : register(u1);

void ordered(Varyings v, uint primitive : SV_PrimitiveID) {
  Digits[0] = Digits[0] * 10 + primitive + 1;
}

cbuffer ForVertices : register(b0) { float shift; }
cbuffer ForPixels : register(b0) { float scale; }

Varyings shifted(uint vertex : SV_VertexID) {
  Varyings v = cover(vertex, 0);
  v.across += shift;
  return v;
}

float scaled(Varyings v) : SV_Target {
  return v.across * scale;
}

int wrong_type(float4 position : SV_Position, int across : ACROSS) : SV_Target {
  return across;
}
