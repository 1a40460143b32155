// dxc -T lib_6_3
struct Light { float3 color; bool is_on; float2x3 frame; };
namespace scene { export float2 shade(float2 uv, inout float2 sum) { sum += uv; return sum; } }
export Light dim(Light light, out float levels[2]) { levels[0] = levels[1] = 1; return light; }
export float2x3 pick(float2x3 m, inout float2x3 other, uint row) { other[row] = m[0]; return m * 2; }
float hidden(float x) { return x; }

// has: define <2 x float> @"\01?shade@scene@@YA?AV?$vector@M$01@@V2@AIAV2@@Z"(<2 x float>
// has: define void @"\01?dim@@YA?AULight@@U1@Y01$$CAM@Z"(%struct.Light*
// has: define %class.matrix.float.2.3 @"\01?pick@@YA?AV?$matrix@M$01$02@@V1@AIAV1@I@Z"(%class.matrix.float.2.3
// has: %struct.Light = type { <3 x float>, i32, %class.matrix.float.2.3 }
// lacks: hidden
// lacks: insertvalue
