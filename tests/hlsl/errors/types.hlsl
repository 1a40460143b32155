// dxc -T ps_6_0
Texture2D image;
SamplerState linearSampler;
int count;
float4x4 transform;
struct Light { float3 color; float range; };
struct Node { Node next; }; // error: `Node` is not defined yet
const int SIZE = 4; // warning: not `static`
static float table[SIZE]; // error: `static const`
Texture2D misplaced : register(u0); // error: needs a `t` register
Texture2D<Light> lights; // error: a scalar or a vector
Texture2D<float2x2> matrices; // error: a scalar or a vector

float add(float a, float b) { return a + b; }
void fill(out float value) { value = 1; }
float defaults(float a = 1, float b) { return a; } // error: `b` needs a default
void nothing() { return 1; } // error: a `void` function cannot return a value
float empty() { return; } // error: must return a `float`
float partial(bool b) { if (b) return 1; } // error: can end without returning

void values(float4 p, Light light) {
  p = float4(p.xy, 1); // error: has 4 components, and is given 3
  p = p.xyz; // error: expected `float4`, found `float3`
  light = 0; // error: cast it, with `(Light)`
  light = Light(1, 2, 3, 4); // error: list in braces
  float three[3] = { 1, 2 }; // error: has 3 components, and is given 2
  p = (float4)image; // error: cannot be cast
  int16_t small; // error: needs 16-bit types
}

void operators(float4 p, Light light) {
  if (p > 0) {} // error: use `any` or `all`
  p = p > 0 ? 1 : 0; // error: use `select(condition, a, b)`
  p = p > 0 && p < 1; // error: use `and(a, b)`
  p = transform * p; // error: `mul` multiplies matrices
  p = p & 1; // error: `&` takes integers
  bool same = light == light; // error: has no `operator==`
}

void writes(float4 p) {
  const float fixed = 1;
  fixed = 2; // error: is `const`
  count = 1; // error: comes from the application
  image[uint2(0, 0)] = 1; // error: cannot be written
  p.xx = 1; // error: repeats a component
  fill(1); // error: no variable
}

void calls(float4 p) {
  p = add(1); // error: `add` does not take (int)
  p = add; // error: call it, with `()`
  p = lerp(p, p); // error: `lerp(a, b, s)`
  p = image.Sample(p.xy); // error: `Sample(sampler, at
}

void statements() {
  break; // error: in no loop
  switch (count) { case 0: case 0: break; } // error: has this label already
  switch (count) { case count: break; } // error: must be a constant
}

float4 main() : SV_Target { return table[0]; }
