// Vertex and pixel shaders that run alone.

uint4 vertex_values(uint vertex : SV_VertexID, uint instance : SV_InstanceID, uint view : SV_ViewID,
                    int start : SV_StartVertexLocation) : IDS {
  return uint4(vertex, instance, view, start);
}

void arrays(float2 rows[3] : ROW1, uint index : INDEX, out float copied[2] : OUT) {
  copied[0] = 0;
  copied[1] = 0;
  copied[index & 1] = rows[index].y;
}

#ifdef __HLSL_ENABLE_16_BIT
void narrow(half2 a : A, int16_t b : B, out half sum : SUM, out int16_t negated : NEGATED) {
  sum = a.x + a.y;
  negated = -b;
}
#endif

float4 pixel_values(float4 position : SV_Position, bool is_front : SV_IsFrontFace, uint primitive : SV_PrimitiveID,
                    uint sample_index : SV_SampleIndex, uint coverage : SV_Coverage,
                    out float depth : SV_Depth) : SV_Target {
  depth = position.x / 2;
  return float4(is_front, primitive, sample_index, coverage);
}

RWStructuredBuffer<uint> Counts : register(u0);

uint4 helpers(uint value : VALUE) : SV_Target {
  if (value == 2) discard;
  InterlockedAdd(Counts[0], value);
  return uint4(WaveActiveSum(value), WavePrefixCountBits(true), QuadReadAcrossX(value),
               QuadReadAcrossX(uint(IsHelperLane())));
}

[WaveOpsIncludeHelperLanes]
uint helpers_included(uint value : VALUE) : SV_Target {
  if (value == 2) discard;
  return WaveActiveSum(value);
}

// Each round takes the lanes that share a value. No live lane has the helper's.
uint waterfall(uint value : VALUE) : SV_Target {
  if (value == 2) discard;
  for (uint round = 0;; round++) {
    if (WaveReadLaneFirst(value) == value) return round;
  }
}

float2 derivatives(float value : VALUE) : SV_Target {
  return float2(ddx_coarse(value), ddy_fine(value));
}

float snapped(float value : VALUE) : SV_Target {
  return EvaluateAttributeSnapped(value, int2(4, -8));
}

Texture2D<float> Wall : register(t0);
SamplerState Smooth : register(s0);

float implicit_level(float2 uv : UV) : SV_Target {
  return Wall.Sample(Smooth, uv);
}

SamplerState Bordered : register(s1);
SamplerState Largest : register(s2);
SamplerState Biased : register(s3);

[RootSignature("DescriptorTable(SRV(t0)),"
               "StaticSampler(s0, filter = FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT, maxLOD = 0),"
               "StaticSampler(s1, addressU = TEXTURE_ADDRESS_BORDER, visibility = SHADER_VISIBILITY_PIXEL),"
               "StaticSampler(s2, filter = FILTER_MAXIMUM_MIN_MAG_MIP_LINEAR),"
               "StaticSampler(s3, mipLODBias = 1)")]
float4 static_samplers(float2 uv : UV) : SV_Target {
  return float4(Wall.SampleLevel(Smooth, uv, 1), Wall.SampleLevel(Bordered, uv + 4, 0),
                Wall.SampleLevel(Largest, uv, 0), Wall.SampleLevel(Biased, uv, 0));
}

Texture2D<float4> Many[100] : register(t0, space1);
Buffer<float> Unbounded[] : register(t0, space2);

float many_resources(uint index : INDEX) : SV_Target {
  return Many[index][uint2(0, 0)].x + Unbounded[27][0] + 1;
}

struct Point { float4 position : SV_Position; };

[maxvertexcount(1)]
void geometry(point float4 position[1] : SV_Position, inout PointStream<Point> stream) {
  Point only = { position[0] };
  stream.Append(only);
}
