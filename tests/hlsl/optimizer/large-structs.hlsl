// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 12 },
// pipeline:   { "name": "Views", "register": "t0", "format": "i32", "values": [1, 2, 3, 4] },
// pipeline:   { "register": "b0", "format": "i32", "values": [0, 0, 0, 0, 5, 6, 7, 8] }] }
// lacks: alloca
// lacks: internal global
RWStructuredBuffer<int> Out;

// One computed index keeps no more than its own field in memory.
struct Transforms { int4x4 first, second, third; };
struct View { int4 depths; Transforms near, middle, far; };
StructuredBuffer<View> Views;
static const View view = Views[0];

// One field is a copy of a cbuffer, and another is not.
struct Lights { int4 colours[40]; };
ConstantBuffer<Lights> Scene : register(b0);
struct Shading { int computed; Lights lights; };

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    Out[0] = view.depths[zero + 2] + view.far.third._44; // expect Out: 3
    Shading shading;
    shading.computed = 10 * zero + 20;
    shading.lights = Scene;
    Out[1] = shading.lights.colours[zero + 1].y; // expect Out: 6
    Out[2] = shading.computed; // expect Out: 20
}
