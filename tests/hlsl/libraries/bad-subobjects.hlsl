// dxc -T lib_6_3
TriangleHitGroup group = { "hit" }; // error: this must be like
ProceduralPrimitiveHitGroup other = { "", "hit", "" }; // error: cannot be empty
void f() { RaytracingShaderConfig sizes = { 4, 8 }; } // error: can only be a global
