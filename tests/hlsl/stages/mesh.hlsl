// dxc -T ms_6_5
struct Vertex { float4 position : SV_Position; };
struct Face { uint id : SV_PrimitiveID; };
struct Payload { float3 offset; min16float size; };
[numthreads(1, 1, 1)] [outputtopology("line")]
void main(in payload Payload payload, out vertices Vertex points[2], out primitives Face faces[1], out indices uint2 lines[1]) {
  SetMeshOutputCounts(2, 1);
  points[1].position = float4(payload.offset, 7);
  faces[0].id = 9;
  lines[0] = uint2(1, 0);
}
// has: @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float 7.000000e+00, i32 1)
// has: @dx.op.storePrimitiveOutput.i32(i32 172, i32 0, i32 0, i8 0, i32 9, i32 0)
// has: @dx.op.emitIndices(i32 169, i32 0, i32 1, i32 0, i32 undef)
// has: i32 2, i32 1, i32 1, i32 16}
