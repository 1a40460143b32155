; Two nested loops of 11 and 2 rounds, as at -O0. Texel (x, y) holds 100 y + x, and the sum leaves through a phi.
target triple = "dxil-pc-shadermodel6.0-compute"

@rows = private constant [2 x i32] [i32 1, i32 0]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %image = call target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_f32_0_0_0_2t(i32 0, i32 0, i32 1, i32 0, ptr null)
  br label %column
column:
  %x = phi i32 [ -5, %entry ], [ %next_x, %next ]
  %before = phi float [ 0.0, %entry ], [ %sum, %next ]
  br label %row
row:
  %i = phi i32 [ 0, %column ], [ %next_i, %row ]
  %so_far = phi float [ %before, %column ], [ %sum, %row ]
  %entry_of_y = getelementptr i32, ptr @rows, i32 %i
  %y = load i32, ptr %entry_of_y
  %half = insertelement <2 x i32> poison, i32 %x, i32 0
  %offset = insertelement <2 x i32> %half, i32 %y, i32 1
  %texel = call float @llvm.dx.resource.load.level(target("dx.Texture", float, 0, 0, 0, 2) %image, <2 x i32> <i32 5, i32 0>, i32 0, <2 x i32> %offset)
  %sum = fadd float %so_far, %texel
  %next_i = add i32 %i, 1
  %more_rows = icmp ult i32 %next_i, 2
  br i1 %more_rows, label %row, label %check
check:
  %is_huge = fcmp ogt float %sum, 1.0e6
  br i1 %is_huge, label %done, label %next
next:
  %next_x = add i32 %x, 1
  %more_columns = icmp sle i32 %next_x, 5
  br i1 %more_columns, label %column, label %done
done:
  %result = phi float [ -1.0, %check ], [ %sum, %next ]
  %both = fadd float %result, %texel
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_f32_1_0t(i32 0, i32 0, i32 1, i32 0, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 0)
  store float %both, ptr %place
  ret void
}
