; dxc: -T as_6_5
; hlsl: struct Payload { uint count; float3 y[4]; };
; hlsl: groupshared Payload p;
; hlsl: [numthreads(4, 1, 1)]
; hlsl: void main(uint i : SV_GroupIndex) { p.y[i] = float3(2, 3, 4); InterlockedAdd(p.count, 1); DispatchMesh(1, 1, 1, p); }

target triple = "dxil-pc-shadermodel6.5-amplification"

%struct.Payload = type { i32, [4 x [3 x float]] }

@p = internal addrspace(3) global %struct.Payload undef

define void @main() "hlsl.shader"="amplification" "hlsl.numthreads"="4,1,1" "hlsl.payloadsize"="52" {
  %i = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %y = getelementptr inbounds %struct.Payload, ptr addrspace(3) @p, i32 0, i32 1, i32 %i
  store <3 x float> <float 2.0, float 3.0, float 4.0>, ptr addrspace(3) %y, align 4
  %old = atomicrmw add ptr addrspace(3) @p, i32 1 monotonic
  call void @dx.op.dispatchMesh.struct.Payload(i32 173, i32 1, i32 1, i32 1, ptr addrspace(3) @p)
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) nounwind readnone
declare void @dx.op.dispatchMesh.struct.Payload(i32, i32, i32, i32, ptr addrspace(3) byref(%struct.Payload)) nounwind

!dx.valver = !{!99}
!99 = !{i32 1, i32 8}
