; [RootSignature(
;   "RootConstants(num32BitConstants=1, b0),"
;   "DescriptorTable(UAV(u0))")]
; [numthreads(8, 1, 1)]
; void main(uint id : SV_DispatchThreadID) {
;   Squares[id] = id * id;
; }

target triple = "dxilv1.0-unknown-shadermodel6.0-compute"

@name = private constant [8 x i8] c"Squares\00"

define void @main() #0 {
entry:
  %squares = call target("dx.TypedBuffer", i32, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %square = mul i32 %id, %id
  %slot = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", i32, 1, 0, 0) %squares, i32 %id)
  store i32 %square, ptr %slot
  ret void
}

declare target("dx.TypedBuffer", i32, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", i32, 1, 0, 0), i32)
declare i32 @llvm.dx.thread.id(i32)

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" }

!dx.rootsignatures = !{!0}
!dx.valver = !{!5}

; function, elements, version (2 is 1.1)
!0 = !{ptr @main, !1, i32 2}
!1 = !{!2, !3}
; visibility, register, space, count
!2 = !{!"RootConstants", i32 0, i32 0, i32 0, i32 1}
!3 = !{!"DescriptorTable", i32 0, !4}
; count, register, space, offset, flags
!4 = !{!"UAV", i32 1, i32 0, i32 0, i32 -1, i32 2}
!5 = !{i32 1, i32 8}
