// dxc -T ps_6_0
struct Pair { float a, b; };

void forgets(out float result) {} // warning: `result` is never written
void reads(out float result) { result *= 2; } // warning: `result` is read before it has a value
void fills(out float result) { result = 1; }

float warned(float4 p) {
  float never;
  float itself = itself + 1; // warning: `itself` is read before
  float sum;
  for (int i = 0; i < 4; i++)
    sum += p[i]; // warning: `sum` is read before
  Pair pair;
  float early;
  float copy = early; // warning: `early` is read before
  early = 1;
  p.x = pair.a; // warning: `pair` is read before
  return never + never + sum; // warning: `never` is read before
}

float quiet(float4 p) {
  float sometimes, filled, previous, unused;
  if (p.x > 0)
    sometimes = 1;
  fills(filled);
  for (int i = 0; i < 4; i++) {
    if (i > 0)
      p[i] += previous;
    previous = p[i];
  }
  (void)unused;
  Pair empty;
  Pair copy = empty;
  if (false)
    return unused;
  return sometimes + filled;
}

float4 main(float4 p : P) : SV_Target { return p; }
