float4 hash(float4 seeds) {
  return frac(sin(seeds) * 4375.85);
}

float valueNoise(float2 at) {
  float cell = dot(floor(at), float2(1, 57));
  float4 corners = hash(cell + float4(0, 1, 57, 58));
  float2 weight = smoothstep(0, 1, frac(at));
  float2 rows = lerp(corners.xz, corners.yw, weight.x);
  return lerp(rows.x, rows.y, weight.y);
}
