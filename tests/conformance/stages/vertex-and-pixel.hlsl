// DXC: -T vs_6_0 -E vertex
// DXC: -T vs_6_1 -E vertex -DVIEW
// DXC: -T vs_6_2 -E vertex -enable-16bit-types
// DXC: -T ps_6_0 -E pixel -force-rootsig-ver rootsig_1_0
// DXC: -T ps_6_1 -E pixel -DVIEW
// DXC: -T ps_6_6 -E pixel -enable-16bit-types
// DXC: -T ps_6_4 -E rate
// DXC: -T lib_6_3

#define ROOT "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b1), StaticSampler(s0), StaticSampler(s1)," \
  "DescriptorTable(SRV(t0, numDescriptors = unbounded, space = 2)), DescriptorTable(SRV(t0, numDescriptors = 8), UAV(u3))"

#ifdef VIEW
#define VIEW_PARAMETER , uint view : SV_ViewID
#else
#define VIEW_PARAMETER
static const uint view = 0;
#endif

cbuffer Camera : register(b1) { float4x4 transforms[2]; uint chosen; }
tbuffer Tints : register(t4) { float4 tint; }
Texture2D<float4> layers[] : register(t0, space2);
Texture2D<float> shadows[3] : register(t1);
RasterizerOrderedBuffer<uint> counts : register(u3);
SamplerState smooth : register(s0);
SamplerComparisonState compare : register(s1);

struct Varyings {
  float4 position : SV_Position;
  float2 first : TEXCOORD0;
  float2 second : TEXCOORD1;
  centroid float3 rows[3] : TEXCOORD4;
  nointerpolation bool flag : FLAG;
  nointerpolation min16int small : SMALL;
  nointerpolation min16uint count : COUNT;
  sample min16float weight : WEIGHT;
  float2 clip : SV_ClipDistance0;
  float cull : SV_CullDistance;
  float more : SV_ClipDistance1;
  uint slice : SV_RenderTargetArrayIndex;
};

[shader("vertex")] [RootSignature(ROOT)]
Varyings vertex(float4 at : SV_Position, float3x3 basis : BASIS, uint id : SV_VertexID, uint copy : SV_InstanceID VIEW_PARAMETER) {
  Varyings result = (Varyings)0;
  result.position = mul(transforms[view], at);
  result.rows[chosen] = basis[id % 3];
  result.flag = id > 2;
  result.slice = copy;
  return result;
}

struct Pixel {
  float4 color : SV_Target0;
  uint2 id : SV_Target3;
  float depth : SV_DepthGreaterEqual;
  uint stencil : SV_StencilRef;
  uint coverage : SV_Coverage;
};

[shader("pixel")] [RootSignature(ROOT)]
Pixel pixel(Varyings given, uint index : SV_SampleIndex, uint primitive : SV_PrimitiveID,
            uint covered : SV_Coverage VIEW_PARAMETER) {
  Pixel result;
  result.color = layers[chosen].Sample(smooth, given.first) * tint * given.weight + given.rows[index].xyzz;
  result.id = uint2(primitive + view, counts[given.count]++);
  result.depth = shadows[1].SampleCmp(compare, given.second, 0.5);
  result.stencil = given.flag;
  result.coverage = covered & given.small;
  return result;
}

#if __SHADER_TARGET_MINOR >= 4
float4 rate(float3 weights : SV_Barycentrics, uint size : SV_ShadingRate, uint inner : SV_InnerCoverage,
            bool front : SV_IsFrontFace) : SV_Target {
  return float4(weights, size + inner + front);
}
#endif
