// dxc -T ps_6_0
// Each unknown name gets one error, with a guess where there is a good one.
Texture2d<float4> misspelled; // error: did you mean `Texture2D`?
Texture2D image;
SamplerState linearSampler;
cbuffer Frame { float time; };
struct Light { float3 color; };
struct Broken { flaot power; float range; }; // error: did you mean `float`?

float4 spelling(float4 p, Light light) {
  Float4 a = 1; // error: did you mean `float4`?
  p = saturte(p); // error: did you mean `saturate`?
  p = image.sample(linearSampler, p.xy); // error: did you mean `Sample`?
  p.xyz = light.colour; // error: did you mean `color`?
  p = p.xyzq; // error: has no components `xyzq`
  p.x = p.xy.z; // error: `float2` has no components `z`
  retrun p; // error: did you mean `return`?
}

float4 otherLanguages(float4 p) {
  vec3 a; // error: write `float3`
  p = mix(p, p, 0.5); // error: write `lerp`
  p = tex2D(linearSampler, p.xy); // error: texture.Sample
  auto b = p; // error: the type's name
  return p;
}

float scopes() {
  for (int i = 0; i < 4; i++) { float inner = i; }
  float a = i; // error: ends with its loop
  float b = inner; // error: ends with its block
  float c = Frame.time; // error: used without its name
  float d = later(); // error: defined further down
  float d; // The first `d` is declared, though its initializer is faulty. // error: defined twice
  return a + b + c;
}

float later() { return 1; }

float4 main() : SV_Target {
  float a = unknown; // error: `unknown` is not declared
  Broken broken = { 1, 2 };
  float b = unknown + broken.power;
  return misspelled[uint2(0, 0)];
}
