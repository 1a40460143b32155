; Validator 1.9 takes neither a class test of a half nor an integer of an odd width, so lowering must leave none.
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %slot = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %id)
  %word = load i32, ptr %slot
  %bits = trunc i32 %word to i16
  %half = bitcast i16 %bits to half
  %nan = call i1 @llvm.dx.isnan.f16(half %half)
  %infinite = call i1 @llvm.dx.isinf.f16(half %half)
  %nan_class = call i1 @llvm.is.fpclass.f16(half %half, i32 3)
  %infinite_class = call i1 @llvm.is.fpclass.f16(half %half, i32 516)
  %finite = call i1 @llvm.is.fpclass.f16(half %half, i32 504)
  %normal = call i1 @llvm.is.fpclass.f16(half %half, i32 264)
  %1 = insertelement <6 x i1> poison, i1 %nan, i32 0
  %2 = insertelement <6 x i1> %1, i1 %infinite, i32 1
  %3 = insertelement <6 x i1> %2, i1 %nan_class, i32 2
  %4 = insertelement <6 x i1> %3, i1 %infinite_class, i32 3
  %5 = insertelement <6 x i1> %4, i1 %finite, i32 4
  %6 = insertelement <6 x i1> %5, i1 %normal, i32 5
  %classes = bitcast <6 x i1> %6 to i6
  %wide = zext i6 %classes to i24
  ; The upper two classes are shifted out of the 24 bits.
  %repeated = mul i24 %wide, 1048577
  %result = zext i24 %repeated to i32
  store i32 %result, ptr %slot
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 1}
