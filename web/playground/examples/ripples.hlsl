cbuffer Frame {
  float time;
  float2 resolution;
  float3 deepColour;
  float3 crestColour;
  float frequency;
};

float ripple(float2 at, float2 centre) {
  float reach = distance(at, centre);
  return sin(frequency * reach - 2 * time);
}

float4 main(float4 pixel : SV_Position) : SV_Target {
  float2 at = (2 * pixel.xy - resolution) / resolution.y;
  float height = ripple(at, float2(-0.5, 0.2))
               + ripple(at, float2(0.6, -0.3));
  float crest = smoothstep(-1.5, 2, height);
  return float4(lerp(deepColour, crestColour, crest), 1);
}
