; Coverage has an operation and no element; the sample index has both. Each render target is an element.
; RUN: opt --passes dxil-signatures %s --inputs SV_Coverage,SV_SampleIndex,SV_IsFrontFace --outputs SV_Target2,SV_Depth
; RUN: not opt --passes dxil-signatures %s --inputs A,B,SV_Depth --outputs SV_Target,SV_Depth
; RUN: not opt --passes dxil-signatures %s --inputs A,B,C --outputs COLOR,SV_Depth
; RUN: not opt --passes dxil-signatures %s --inputs A,B,SV_Normal --outputs SV_Target,SV_Depth
; RUN: not opt --passes dxil-signatures %s --inputs "A,B,flat C" --outputs SV_Target,SV_Depth
; RUN: not opt --passes dxil-signatures %s --inputs "A,B,centroid C" --outputs SV_Target,SV_Depth
; RUN: not opt --passes dxil-signatures %s --inputs A,B,C --outputs "int SV_Target,SV_Depth"
; RUN: not compile %s -o - --inputs A,B,a0 --outputs SV_Target,SV_Depth
; RUN: not compile %s -o - --inputs A,B,SV_Position --outputs SV_Target,SV_Depth
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
  %coverage = call i32 @llvm.dx.load.input.i32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %sample = call i32 @llvm.dx.load.input.i32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %front = call i1 @llvm.dx.load.input.i1(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %depth = select i1 %front, float 0.0, float 1.0
  call void @llvm.dx.store.output.a2f32(i32 4, i32 0, i32 0, i8 0, i32 poison, [2 x float] [float 1.0, float 2.0])
  call void @llvm.dx.store.output.f32(i32 4, i32 0, i32 0, i8 0, i32 poison, float %depth)
  ret void
}

declare i32 @llvm.dx.load.input.i32(i32, i32, i32, i8, i32)
declare i1 @llvm.dx.load.input.i1(i32, i32, i32, i8, i32)
declare void @llvm.dx.store.output.a2f32(i32, i32, i32, i8, i32, [2 x float])
declare void @llvm.dx.store.output.f32(i32, i32, i32, i8, i32, float)
