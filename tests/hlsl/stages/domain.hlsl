// dxc -T ds_6_0
struct Point { float4 position : SV_Position; };
struct Constants { float edges[2] : SV_TessFactor; float2x3 frame : FRAME; };
[domain("isoline")]
Point main(Constants constants, float2 at : SV_DomainLocation, OutputPatch<Point, 3> points) {
  return (Point)(constants.frame[1][2] + at.y + points[2].position.w);
}
// A column of the matrix is a row of the signature.
// has: @dx.op.loadPatchConstant.f32(i32 104, i32 1, i32 2, i8 1)
// has: @dx.op.domainLocation.f32(i32 105, i8 1)
// has: @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 3, i32 2)
