// dxc -T ps_6_0
// Each mistake gets one error, and the functions without one are still checked.
float semicolons() {
  float a = 1 // error: expected `;`
  float b = a // error: expected `;`
  return b;
}

float brackets(float a) {
  a = (a + 1; // error: expected `)`
  a = a + 1); // error: expected `;`, found `)`
  a = a +; // error: expected an expression
  for (int i = 0; i < ; i++) { a += i; } // error: expected an expression
  for (int j = 0, j < 4, j++) { a += j; } // error: the parts of a `for`
  for (int k = 0; k < 4; k++ { // error: expected `)`
    a += k;
  }
  if a > 0 { // error: a condition stands in parentheses
    return 1;
  } else {
    return 2;
  }
  if (a > 0); {
  } else { // error: a `;` after its condition
  }
}

float habits(float a) {
  float[3] values; // error: the length follows the name
  float in = 1; // error: `in` is a keyword
  float* pointer; // error: no pointers
  a = static_cast<float>(1); // error: casts as C does
  a = 1f; // error: write `1.0f`
  a = 1 − a; // error: U+2212
  a = "text; // error: never closed
  return a;
}

float4 main() : SV_Target {
  return semicolons() + brackets(1) + unknown; // error: `unknown` is not declared
}
