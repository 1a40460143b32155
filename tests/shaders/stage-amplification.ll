; dxc: -T as_6_5
; hlsl: struct Payload { float x; float3 y; };
; hlsl: [numthreads(1, 1, 1)]
; hlsl: void main() { Payload p = { 1, 2, 3, 4 }; DispatchMesh(1, 1, 1, p); }

target triple = "dxil-pc-shadermodel6.5-amplification"

%struct.Payload = type { float, [3 x float] }

define void @main() "hlsl.shader"="amplification" "hlsl.numthreads"="1,1,1" "hlsl.payloadsize"="16" {
  %payload = alloca %struct.Payload
  store %struct.Payload { float 1.0, [3 x float] [float 2.0, float 3.0, float 4.0] }, ptr %payload
  call void @dx.op.dispatchMesh.struct.Payload(i32 173, i32 1, i32 1, i32 1, ptr %payload)
  ret void
}

declare void @dx.op.dispatchMesh.struct.Payload(i32, i32, i32, i32, ptr) nounwind

!dx.valver = !{!99}
!99 = !{i32 1, i32 8}
