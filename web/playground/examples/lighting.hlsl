cbuffer Scene : register(b0) {
  float4x4 ViewProjection;
  float3 ToLight;
  float Ambient;
};

Texture2D<float4> Albedo : register(t0);
SamplerState Linear : register(s0);

struct Surface {
  float4 position : SV_Position;
  float3 normal : NORMAL;
  float2 uv : TEXCOORD0;
};

Surface project(float3 position : POSITION,
                float3 normal : NORMAL,
                float2 uv : TEXCOORD0) {
  Surface surface;
  surface.position =
      mul(ViewProjection, float4(position, 1));
  surface.normal = normal;
  surface.uv = uv;
  return surface;
}

float4 shade(Surface surface) : SV_Target {
  float3 normal = normalize(surface.normal);
  float light = saturate(dot(normal, ToLight));
  float4 albedo = Albedo.Sample(Linear, surface.uv);
  return float4(albedo.rgb * (Ambient + light), 1);
}
