// dxc -T ps_6_0
// An error in a macro is at its use. One in a template is in the template, and comes once.
#define SQUARE(x) ((x) * y)

template <typename T> T first(T a, T b) {
  return a + missing; // error: `missing` is not declared
}

float square() {
  return SQUARE(2); // error: `y` is not declared
}

float4 main() : SV_Target {
  float a = first(1.0f, 2.0f) + first(1u, 2u);
  return first(1.0f, 2u); // error: `first` does not take (float, uint)
}
