#include "noise.hlsli"

#ifndef OCTAVES
#define OCTAVES 1
#endif

float4 main(float2 uv : TEXCOORD) : SV_Target {
  float density = 0;
  float scale = 1;
  for (int octave = 0; octave < OCTAVES; octave++) {
    density += valueNoise(4 * scale * uv) / (2 * scale);
    scale *= 2;
  }
  float3 sky = float3(0.25, 0.5, 0.9);
  float cover = smoothstep(0.35, 0.75, density);
  return float4(lerp(sky, 1, cover), 1);
}
