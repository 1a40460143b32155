; dxc: -T lib_6_3
; hlsl: struct Payload { float3 color; uint depth[2]; };
; hlsl: struct Attributes { float2 uv; };
; hlsl: TriangleHitGroup group = { "", "hit" };
; hlsl: RaytracingShaderConfig sizes = { 20, 8 };
; hlsl: SubobjectToExportsAssociation association = { "sizes", "hit;miss" };
; hlsl: export void twice(inout float3 v, out float a[2]) { v.y *= 2; a[0] = 0; a[1] = v.x; }
; hlsl: [shader("raygeneration")] void start() { Attributes a = { 1, 2 }; CallShader(0, a); }
; hlsl: [shader("closesthit")] void hit(inout Payload p, Attributes a) { p.color.y = a.uv.x; p.depth[1] = 1; }
; hlsl: [shader("miss")] void miss(inout Payload p) { p.color = 0; }
; hlsl: [shader("callable")] void call(inout Attributes a) { a.uv = a.uv.yx; }
; hlsl: [shader("intersection")] void intersect() { Attributes a = { 1, 2 }; ReportHit(1, 0, a); }
; hlsl: [shader("anyhit")] void any(inout Payload p, Attributes a) { if (a.uv.x > 0) IgnoreHit(); }
; hlsl: [shader("pixel")] [earlydepthstencil] float pixel(float a[2] : A, uint i : I) : SV_Target { return a[i]; }

target triple = "dxil-pc-shadermodel6.3-library"

%struct.Payload = type { <3 x float>, [2 x i32] }
%struct.Attributes = type { <2 x float> }

define void @"\01?twice@@YAXAIAV?$vector@M$02@@Y01$$CAM@Z"(ptr byref(<3 x float>) %v, ptr byref([2 x float]) %a) {
  %old = load <3 x float>, ptr %v
  %new = fmul fast <3 x float> %old, <float 1.0, float 2.0, float 1.0>
  store <3 x float> %new, ptr %v
  %x = extractelement <3 x float> %new, i32 0
  store float 0.0, ptr %a
  %second = getelementptr inbounds [2 x float], ptr %a, i32 0, i32 1
  store float %x, ptr %second
  ret void
}

define void @"\01?start@@YAXXZ"() "hlsl.shader"="raygeneration" {
  %a = alloca %struct.Attributes
  store <2 x float> <float 1.0, float 2.0>, ptr %a
  call void @dx.op.callShader.struct.Attributes(i32 159, i32 0, ptr %a)
  ret void
}

define void @"\01?hit@@YAXUPayload@@UAttributes@@@Z"(ptr byref(%struct.Payload) %p, ptr byref(%struct.Attributes) %a)
    "hlsl.shader"="closesthit" "hlsl.payloadsize"="20" "hlsl.attributesize"="8" {
  %u = load float, ptr %a
  %green = getelementptr inbounds %struct.Payload, ptr %p, i32 0, i32 0, i32 1
  store float %u, ptr %green
  %depth = getelementptr inbounds %struct.Payload, ptr %p, i32 0, i32 1, i32 1
  store i32 1, ptr %depth
  ret void
}

define void @"\01?miss@@YAXUPayload@@@Z"(ptr byref(%struct.Payload) %p) "hlsl.shader"="miss" "hlsl.payloadsize"="20" {
  store <3 x float> zeroinitializer, ptr %p
  ret void
}

define void @"\01?call@@YAXUAttributes@@@Z"(ptr byref(%struct.Attributes) %a) "hlsl.shader"="callable" "hlsl.payloadsize"="8" {
  %copy = alloca %struct.Attributes
  call void @llvm.memcpy.p0.p0.i32(ptr %copy, ptr %a, i32 8, i1 false)
  %uv = load <2 x float>, ptr %copy
  %vu = shufflevector <2 x float> %uv, <2 x float> poison, <2 x i32> <i32 1, i32 0>
  store <2 x float> %vu, ptr %a
  ret void
}

define void @"\01?intersect@@YAXXZ"() "hlsl.shader"="intersection" {
  %a = alloca %struct.Attributes
  store <2 x float> <float 1.0, float 2.0>, ptr %a
  %accepted = call i1 @dx.op.reportHit.struct.Attributes(i32 158, float 1.0, i32 0, ptr %a)
  ret void
}

define void @"\01?any@@YAXUPayload@@UAttributes@@@Z"(ptr byref(%struct.Payload) %p, ptr byref(%struct.Attributes) %a)
    "hlsl.shader"="anyhit" "hlsl.payloadsize"="20" "hlsl.attributesize"="8" {
  %u = load float, ptr %a
  %ignores = fcmp fast ogt float %u, 0.0
  br i1 %ignores, label %ignore, label %accept
ignore:
  call void @dx.op.ignoreHit(i32 155)
  unreachable
accept:
  ret void
}

define void @pixel() "hlsl.shader"="pixel" "hlsl.earlydepthstencil" {
  %i = call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  %a = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 %i, i8 0, i32 undef)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %a)
  ret void
}

declare void @dx.op.callShader.struct.Attributes(i32, i32, ptr byref(%struct.Attributes)) nounwind
declare i1 @dx.op.reportHit.struct.Attributes(i32, float, i32, ptr byref(%struct.Attributes)) nounwind
declare void @dx.op.ignoreHit(i32) noreturn nounwind
declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) nounwind readnone
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) nounwind readnone
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) nounwind

!dx.semantic.signatures = !{!0}
!0 = !{ptr @pixel, !{!1, !2}, !{!3}}
!1 = !{i32 0, !"A", i32 9, i32 0, !{i32 0, i32 1}, i32 0, i32 2, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 1, !"I", i32 5, i32 0, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 0, !"SV_Target", i32 9, i32 16, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!dx.subobjects = !{!10, !11, !12}
!10 = !{!"group", i32 11, i32 0, !"", !"", !"hit"}
!11 = !{!"sizes", i32 9, i32 20, i32 8}
!12 = !{!"association", i32 8, !"sizes", !{!"hit", !"miss"}}
!dx.valver = !{!99}
!99 = !{i32 1, i32 8}
