// dxc -T ps_6_0
// Declarations are lost here, so the use of their names in `main` is not reported.
struct First { float x; } // error: expected `;` after this `}`
struct Second { float x; } // error: expected `;` after this `}`
static const First first = (First)0;
struct Built { Built() {} float x; }; // error: no constructors
class Open { public: float x; }; // error: no access specifiers
cbuffer { float time; } // error: a buffer needs a name
untyped(float x) { return x; } // error: the type of its result
float separated(float x; float y) { return x; } // error: expected `)`
layout(location = 0) in vec4 position; // error: `layout` is GLSL
float4 colonless() SV_Target { return 1; } // error: a colon stands before a semantic

float4 main() : SV_Target { return untyped(time) + separated(1, 2); }
