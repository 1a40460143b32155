// dxc -T lib_6_5
LocalRootSignature local = { "SRV(t0)" };
SubobjectToExportsAssociation link = { "local", "hit;sky" };
RaytracingShaderConfig sizes = { 20, 8 };
RaytracingPipelineConfig1 pipeline = { 3, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES };
ProceduralPrimitiveHitGroup group = { "", "hit", "meet" };
// has: !"link", i32 8, !"local"
// has: !{!"hit", !"sky"}
// has: !{!"sizes", i32 9, i32 20, i32 8}
// has: !{!"pipeline", i32 12, i32 3, i32 256}
// has: !{!"group", i32 11, i32 1, !"meet", !"", !"hit"}
