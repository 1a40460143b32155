; As clang 23 writes it, with no semantics. The second line pastes the options that the first suggests.
; RUN: not compile %s -o -
; RUN: compile %s --emit ll -o - --inputs "POSITION0,COLOR1,uint TEXCOORD0,SV_VertexID0" --outputs "COLOR1,SV_Position,TEXCOORD0,uint TEXCOORD2" | grep call "x i32" "i8 "
; RUN: compile %s -o - --inputs "POSITION,COLOR1,int INDEX,SV_VertexID" --outputs "centroid COLOR,SV_POSITION,SV_ClipDistance,int ID" | inspect - | grep Interpolation " x "
; RUN: not compile %s -o - --inputs A,B,C,D --outputs SV_Position
target triple = "dxil-pc-shadermodel6.0-vertex"

define void @main() "hlsl.shader"="vertex" {
  %POSITION0 = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %COLOR1 = call <4 x float> @llvm.dx.load.input.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %1 = call i32 @llvm.dx.load.input.i32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %SV_VertexID0 = call i32 @llvm.dx.load.input.i32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %y = extractelement <4 x float> %POSITION0, i32 1
  %moved = insertelement <4 x float> zeroinitializer, float %y, i32 0
  call void @llvm.dx.store.output.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %COLOR1)
  call void @llvm.dx.store.output.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %moved)
  call void @llvm.dx.store.output.a2f32(i32 4, i32 0, i32 0, i8 0, i32 poison, [2 x float] [float 1.0, float 2.0])
  call void @llvm.dx.store.output.i32(i32 4, i32 0, i32 0, i8 0, i32 poison, i32 %SV_VertexID0)
  ret void
}

declare <4 x float> @llvm.dx.load.input.v4f32(i32, i32, i32, i8, i32)
declare i32 @llvm.dx.load.input.i32(i32, i32, i32, i8, i32)
declare void @llvm.dx.store.output.v4f32(i32, i32, i32, i8, i32, <4 x float>)
declare void @llvm.dx.store.output.a2f32(i32, i32, i32, i8, i32, [2 x float])
declare void @llvm.dx.store.output.i32(i32, i32, i32, i8, i32, i32)

!dx.valver = !{!0}
!0 = !{i32 1, i32 8}
