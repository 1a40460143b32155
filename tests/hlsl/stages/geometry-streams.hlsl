// dxc -T gs_6_0
struct First { float a : A; };
struct Second { uint b : B; };
struct Ids { uint primitive : SV_PrimitiveID; };
[maxvertexcount(2)]
void main(line First points[2], Ids ids, inout PointStream<First> first, inout PointStream<Second> second) {
  first.Append(points[1]);
  second.Append((Second)ids.primitive);
  second.RestartStrip();
}
// has: @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 1)
// has: @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 0,
// has: @dx.op.emitStream(i32 97, i8 1)
// has: @dx.op.cutStream(i32 98, i8 1)
// has: !"SV_PrimitiveID"
