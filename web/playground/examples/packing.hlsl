struct Light {
  float3 direction;
  float strength;
  float2 falloff;
};

cbuffer Lighting {
  float2 jitter;
  float3 tint;
  float weights[3];
  Light lights[2];
};

float4 main(float3 normal : NORMAL) : SV_Target {
  float sum = weights[2];
  for (int i = 0; i < 2; i++) {
    Light light = lights[i];
    sum += light.strength * dot(normal, light.direction);
  }
  return float4(tint * sum, 1);
}
