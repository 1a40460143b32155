// dxc -T hs_6_0
struct Point { float4 position : SV_Position; float2 uv : UV; };
struct Part { float2 uv : UV; };
struct Factors { float edges[2] : SV_TessFactor; };
Factors factors(InputPatch<Part, 2> before, OutputPatch<Part, 2> after) {
  Factors result = { before[1].uv.y, after[0].uv.x };
  return result;
}
[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("factors")]
void main(InputPatch<Point, 2> points, out float4 position : SV_Position, out float2 uv : UV) {
  position = 1;
  uv = 2;
}
// has: @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 1, i32 1)
// has: @dx.op.loadOutputControlPoint.f32(i32 103, i32 1, i32 0, i8 0, i32 0)
// has: @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0,
