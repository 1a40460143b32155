// dxc -T ps_6_0
static const int COUNT = 3;
float4 weights;

float outside(float values[COUNT]) {
  float sum = values[COUNT]; // error: the index 3 is outside the `float[3]`
  sum += values[-1]; // error: the index -1 is outside
  int lane = 4;
  sum += weights[lane]; // error: the index 4 is outside the `float4`
  return sum + values[lane]; // warning: the index 4 is outside
}

// Code that cannot run may index anything.
float guarded(float values[COUNT]) {
  if (COUNT > 3)
    return values[3];
  switch (COUNT) { case 4: return values[3]; }
  if (COUNT == 3)
    return COUNT > 3 && values[3] > 0 ? values[3] : 0;
  return values[3];
}

float4 main() : SV_Target { return 0; }
