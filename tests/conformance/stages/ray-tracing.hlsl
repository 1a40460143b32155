// DXC: -T lib_6_3
// DXC: -T lib_6_5 -DTIER_1_1
// DXC: -T lib_6_6 -DTIER_1_1 -auto-binding-space 3
// DXC: -T lib_6_7 -Od

GlobalRootSignature global = {"DescriptorTable(UAV(u0)), SRV(t0)"};
LocalRootSignature local = {"RootConstants(num32BitConstants = 4, b1)"};
LocalRootSignature same = {"RootConstants(num32BitConstants = 4, b1)"};
SubobjectToExportsAssociation association = {"local", "triangles;missed"};
SubobjectToExportsAssociation everything = {"global", ""};
RaytracingShaderConfig sizes = {20, 8};
TriangleHitGroup triangles = {"any", "closest"};
ProceduralPrimitiveHitGroup spheres = {"", "closest", "intersect"};
#ifdef TIER_1_1
StateObjectConfig state = {STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS};
RaytracingPipelineConfig1 depth = {2, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES};
#else
StateObjectConfig state = {STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS};
RaytracingPipelineConfig depth = {2};
#endif

struct [raypayload] Payload {
  float4 color : write(caller, closesthit, miss) : read(caller, anyhit);
  uint bounces : write(caller) : read(closesthit);
};
struct Argument { double scale; };
struct Sphere { float3 normal; };

RaytracingAccelerationStructure scene : register(t0);
RWTexture2D<float4> image : register(u0);
Texture2D<float4> unbound[];
SamplerState smooth;
cbuffer Material : register(b1) { float4 tint; }

float4 second_import(float4 color);
float4 first_import(float3 direction, inout Sphere sphere);

[noinline] export float4 shade(float2 place) { return second_import(unbound[3].SampleLevel(smooth, place, 0) * tint); }
export float slope(float value) { return ddx(value) + WaveActiveMax(value); }

[shader("raygeneration")] void generate() {
  RayDesc ray = {0, 0, 0, 0.1, 0, 0, 1, 100};
  Payload payload = {0, 0, 0, 0, 2};
  TraceRay(scene, 0, 255, 0, 1, 0, ray, payload);
  Argument argument = {2};
  CallShader(0, argument);
  image[DispatchRaysIndex().xy] = payload.color * float(argument.scale);
}

[shader("closesthit")] void closest(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
  payload.color = shade(hit.barycentrics) * payload.bounces;
#ifdef TIER_1_1
  payload.color.x = GeometryIndex();
#endif
}

[shader("anyhit")] void any(inout Payload payload, Sphere hit) {
  if (payload.color.x > hit.normal.y) IgnoreHit();
}

[shader("intersection")] void intersect() {
  Sphere sphere = {ObjectRayOrigin()};
  ReportHit(1, 0, sphere);
}

[shader("miss")] void missed(inout Payload payload) {
  Sphere sphere = {1, 2, 3};
  payload.color = first_import(WorldRayDirection(), sphere) + second_import(tint);
}

[shader("callable")] void called(inout Argument argument) { argument.scale *= 3; }
