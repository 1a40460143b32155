// dxc -T ps_6_0
#define CHECK(condition) (condition)

void conversions(double wide, float4 p) {
  float2 cut = p; // warning: cut down to a `float2`
  int whole = 1.5; // warning: as `int`, 1.5 becomes 1
  int wrapped = 5000000000; // warning: becomes 705032704
  float narrow = wide; // warning: a `double` loses precision as a `float`
  min16float small = p.x; // warning: cast it, with `(min16float)`

  uint mask = -1;
  int exact = 2.0, high = 0xffffffff, cast = (int)1.5;
  min16float constant = 0.1f;
  half same = p.x;
}

void slips(float4 p, int n) {
  if (n = 1) {} // warning: compare with `==`
  n == 2; // warning: to assign, write `=`
  n + 1; // warning: the result of `+` is not used
  normalize(p); // warning: assign its result
  p.xy = (1, 2); // warning: only the last is used
  n = n / 0; // warning: divides by zero
  n %= 0; // warning: divides by zero

  if ((n = 1)) {}
  CHECK(n > 0);
  n++, n++;
  p.x = 1.0 / 0.0;
  const int none = 0;
  n = none != 0 ? n / none : 0;
}

float4 main(float4 p : P) : SV_Target { return p; }
