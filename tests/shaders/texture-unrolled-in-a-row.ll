; One loop leaves straight into the next, and its values are used in that loop and after it.
; Texel (x, y) holds 100 y + x, so the result is (4 + 5 + 6) + 6 * (5 + 105) + (4 + 5 + 6).
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %image = call target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_f32_0_0_0_2t(i32 0, i32 0, i32 1, i32 0, ptr null)
  br label %across

across:
  %x = phi i32 [ -1, %entry ], [ %next_x, %across ]
  %before = phi float [ 0.0, %entry ], [ %sum, %across ]
  %sideways = insertelement <2 x i32> zeroinitializer, i32 %x, i32 0
  %beside = call float @llvm.dx.resource.load.level(target("dx.Texture", float, 0, 0, 0, 2) %image, <2 x i32> <i32 5, i32 0>, i32 0, <2 x i32> %sideways)
  %sum = fadd float %before, %beside
  %next_x = add i32 %x, 1
  %more_columns = icmp sle i32 %next_x, 1
  br i1 %more_columns, label %across, label %down

down:
  %y = phi i32 [ 0, %across ], [ %next_y, %down ]
  %so_far = phi float [ %sum, %across ], [ %total, %down ]
  %downwards = insertelement <2 x i32> zeroinitializer, i32 %y, i32 1
  %below = call float @llvm.dx.resource.load.level(target("dx.Texture", float, 0, 0, 0, 2) %image, <2 x i32> <i32 5, i32 0>, i32 0, <2 x i32> %downwards)
  %product = fmul float %below, %beside
  %total = fadd float %so_far, %product
  %next_y = add i32 %y, 1
  %more_rows = icmp ult i32 %next_y, 2
  br i1 %more_rows, label %down, label %done

done:
  %both = fadd float %total, %sum
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_f32_1_0t(i32 0, i32 0, i32 1, i32 0, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 0)
  store float %both, ptr %place
  ret void
}
