; Every kind of buffer, texture and sampler.
; RUN: opt --passes dxil-pretty-printer,dxil-translate-metadata %s
target triple = "dxil-pc-shadermodel6.6-pixel"

@Bytes.str = private constant [6 x i8] c"Bytes\00"
@Points.str = private constant [7 x i8] c"Points\00"
@Colors.str = private constant [7 x i8] c"Colors\00"
@T1D.str = private constant [4 x i8] c"T1D\00"
@T2D.str = private constant [4 x i8] c"T2D\00"
@T2DMS.str = private constant [6 x i8] c"T2DMS\00"
@T3D.str = private constant [4 x i8] c"T3D\00"
@Cube.str = private constant [5 x i8] c"Cube\00"
@T1DArray.str = private constant [9 x i8] c"T1DArray\00"
@T2DArray.str = private constant [9 x i8] c"T2DArray\00"
@T2DMSArray.str = private constant [11 x i8] c"T2DMSArray\00"
@CubeArray.str = private constant [10 x i8] c"CubeArray\00"
@Many.str = private constant [5 x i8] c"Many\00"
@Counted.str = private constant [8 x i8] c"Counted\00"
@Words.str = private constant [6 x i8] c"Words\00"
@Ordered.str = private constant [8 x i8] c"Ordered\00"
@Feedback.str = private constant [9 x i8] c"Feedback\00"
@Feedbacks.str = private constant [10 x i8] c"Feedbacks\00"
@Laid.str = private constant [5 x i8] c"Laid\00"
@Padded.str = private constant [7 x i8] c"Padded\00"
@Plain.str = private constant [6 x i8] c"Plain\00"
@Compare.str = private constant [8 x i8] c"Compare\00"

define void @main() "hlsl.shader"="pixel" {
  %Bytes = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding.t0(i32 0, i32 0, i32 1, i32 0, ptr @Bytes.str)
  %Points = call target("dx.RawBuffer", { <3 x float>, i32 }, 0, 0) @llvm.dx.resource.handlefrombinding.t1(i32 0, i32 1, i32 1, i32 0, ptr @Points.str)
  %Colors = call target("dx.TypedBuffer", <4 x half>, 0, 0, 0) @llvm.dx.resource.handlefrombinding.t2(i32 0, i32 2, i32 1, i32 0, ptr @Colors.str)
  %T1D = call target("dx.Texture", <4 x float>, 0, 0, 0, 1) @llvm.dx.resource.handlefrombinding.t3(i32 1, i32 1, i32 1, i32 0, ptr @T1D.str)
  %T2D = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.t4(i32 1, i32 2, i32 1, i32 0, ptr @T2D.str)
  %T2DMS = call target("dx.MSTexture", <4 x float>, 0, 8, 0, 3) @llvm.dx.resource.handlefrombinding.t5(i32 1, i32 3, i32 1, i32 0, ptr @T2DMS.str)
  %T3D = call target("dx.Texture", <4 x float>, 0, 0, 0, 4) @llvm.dx.resource.handlefrombinding.t6(i32 1, i32 4, i32 1, i32 0, ptr @T3D.str)
  %Cube = call target("dx.Texture", <4 x float>, 0, 0, 0, 5) @llvm.dx.resource.handlefrombinding.t7(i32 1, i32 5, i32 1, i32 0, ptr @Cube.str)
  %T1DArray = call target("dx.Texture", <4 x float>, 0, 0, 0, 6) @llvm.dx.resource.handlefrombinding.t8(i32 1, i32 6, i32 1, i32 0, ptr @T1DArray.str)
  %T2DArray = call target("dx.Texture", <4 x float>, 0, 0, 0, 7) @llvm.dx.resource.handlefrombinding.t9(i32 1, i32 7, i32 1, i32 0, ptr @T2DArray.str)
  %T2DMSArray = call target("dx.MSTexture", <4 x float>, 0, 8, 0, 8) @llvm.dx.resource.handlefrombinding.t10(i32 1, i32 8, i32 1, i32 0, ptr @T2DMSArray.str)
  %CubeArray = call target("dx.Texture", <4 x float>, 0, 0, 0, 9) @llvm.dx.resource.handlefrombinding.t11(i32 1, i32 9, i32 1, i32 0, ptr @CubeArray.str)
  %Many = call target("dx.Texture", i32, 0, 0, 1, 2) @llvm.dx.resource.handlefrombinding.t12(i32 2, i32 0, i32 -1, i32 0, ptr @Many.str)
  %Counted = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding.t13(i32 0, i32 5, i32 1, i32 0, ptr @Counted.str)
  %Words = call target("dx.TypedBuffer", <2 x i32>, 1, 0, 0) @llvm.dx.resource.handlefrombinding.t14(i32 0, i32 1, i32 3, i32 0, ptr @Words.str)
  %Ordered = call target("dx.Texture", float, 1, 1, 0, 2) @llvm.dx.resource.handlefrombinding.t15(i32 0, i32 0, i32 1, i32 0, ptr @Ordered.str)
  %Feedback = call target("dx.FeedbackTexture", 1, 17) @llvm.dx.resource.handlefrombinding.t16(i32 1, i32 0, i32 1, i32 0, ptr @Feedback.str)
  %Feedbacks = call target("dx.FeedbackTexture", 0, 18) @llvm.dx.resource.handlefrombinding.t17(i32 1, i32 1, i32 1, i32 0, ptr @Feedbacks.str)
  %Laid = call target("dx.CBuffer", target("dx.Layout", { float, <2 x float> }, 24, 0, 16)) @llvm.dx.resource.handlefrombinding.t18(i32 0, i32 0, i32 1, i32 0, ptr @Laid.str)
  %Padded = call target("dx.CBuffer", <{ float, target("dx.Padding", 12), float }>) @llvm.dx.resource.handlefrombinding.t19(i32 0, i32 1, i32 2, i32 0, ptr @Padded.str)
  %Plain = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.t20(i32 0, i32 0, i32 1, i32 0, ptr @Plain.str)
  %Compare = call target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding.t21(i32 0, i32 1, i32 1, i32 0, ptr @Compare.str)
  %top = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", float, 1, 0) %Counted, i8 1)
  ret void
}

declare target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding.t0(i32, i32, i32, i32, ptr)
declare target("dx.RawBuffer", { <3 x float>, i32 }, 0, 0) @llvm.dx.resource.handlefrombinding.t1(i32, i32, i32, i32, ptr)
declare target("dx.TypedBuffer", <4 x half>, 0, 0, 0) @llvm.dx.resource.handlefrombinding.t2(i32, i32, i32, i32, ptr)
declare target("dx.Texture", <4 x float>, 0, 0, 0, 1) @llvm.dx.resource.handlefrombinding.t3(i32, i32, i32, i32, ptr)
declare target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.t4(i32, i32, i32, i32, ptr)
declare target("dx.MSTexture", <4 x float>, 0, 8, 0, 3) @llvm.dx.resource.handlefrombinding.t5(i32, i32, i32, i32, ptr)
declare target("dx.Texture", <4 x float>, 0, 0, 0, 4) @llvm.dx.resource.handlefrombinding.t6(i32, i32, i32, i32, ptr)
declare target("dx.Texture", <4 x float>, 0, 0, 0, 5) @llvm.dx.resource.handlefrombinding.t7(i32, i32, i32, i32, ptr)
declare target("dx.Texture", <4 x float>, 0, 0, 0, 6) @llvm.dx.resource.handlefrombinding.t8(i32, i32, i32, i32, ptr)
declare target("dx.Texture", <4 x float>, 0, 0, 0, 7) @llvm.dx.resource.handlefrombinding.t9(i32, i32, i32, i32, ptr)
declare target("dx.MSTexture", <4 x float>, 0, 8, 0, 8) @llvm.dx.resource.handlefrombinding.t10(i32, i32, i32, i32, ptr)
declare target("dx.Texture", <4 x float>, 0, 0, 0, 9) @llvm.dx.resource.handlefrombinding.t11(i32, i32, i32, i32, ptr)
declare target("dx.Texture", i32, 0, 0, 1, 2) @llvm.dx.resource.handlefrombinding.t12(i32, i32, i32, i32, ptr)
declare target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding.t13(i32, i32, i32, i32, ptr)
declare target("dx.TypedBuffer", <2 x i32>, 1, 0, 0) @llvm.dx.resource.handlefrombinding.t14(i32, i32, i32, i32, ptr)
declare target("dx.Texture", float, 1, 1, 0, 2) @llvm.dx.resource.handlefrombinding.t15(i32, i32, i32, i32, ptr)
declare target("dx.FeedbackTexture", 1, 17) @llvm.dx.resource.handlefrombinding.t16(i32, i32, i32, i32, ptr)
declare target("dx.FeedbackTexture", 0, 18) @llvm.dx.resource.handlefrombinding.t17(i32, i32, i32, i32, ptr)
declare target("dx.CBuffer", target("dx.Layout", { float, <2 x float> }, 24, 0, 16)) @llvm.dx.resource.handlefrombinding.t18(i32, i32, i32, i32, ptr)
declare target("dx.CBuffer", <{ float, target("dx.Padding", 12), float }>) @llvm.dx.resource.handlefrombinding.t19(i32, i32, i32, i32, ptr)
declare target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.t20(i32, i32, i32, i32, ptr)
declare target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding.t21(i32, i32, i32, i32, ptr)
declare i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", float, 1, 0), i8)
