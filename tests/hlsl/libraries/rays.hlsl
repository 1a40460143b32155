// dxc -T lib_6_3
// 16 bytes, 24 for the matrix, 4 for the bool, and 4 for minimum precision.
struct Payload { float4 color; float2x3 frame; bool is_hit; min16float weight; };
struct Attributes { float2 uv; };
RaytracingAccelerationStructure scene : register(t0);
RWBuffer<float> output : register(u0);

[shader("raygeneration")] void start() {
  Payload payload = (Payload)0;
  TraceRay(scene, 0, 255, 0, 1, 0, (RayDesc)1, payload);
  output[0] = payload.frame[DispatchRaysIndex().x][1];
}
[shader("anyhit")] void filter(inout Payload payload, Attributes attributes) {
  payload.color.x = 7;
  if (attributes.uv.x > 0) IgnoreHit();
}
[shader("intersection")] void meet() { ReportHit(1, 0, (Attributes)0); }
[shader("callable")] void helper(inout Attributes data) { data.uv = 1; }

// has: @dx.op.traceRay.struct.Payload
// has: @dx.op.reportHit.struct.Attributes
// has: store float 7.000000e+00
// has: !{i32 8, i32 9, i32 6, i32 48, i32 7, i32 8}
// has: !{i32 8, i32 12, i32 6, i32 8}
