; A pixel that traps is discarded. What follows a trap goes, even where it was meant to go on.
; RUN: opt --passes dxil-lower-traps %s
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
entry:
  %x = call float @llvm.dx.load.input(i32 0, i32 0, i8 0, i32 poison)
  %is.nan = fcmp uno float %x, 0.0
  br i1 %is.nan, label %stop, label %end
stop:
  call void @llvm.debugtrap()
  br label %end
end:
  %y = phi float [ %x, %entry ], [ 0.0, %stop ]
  call void @llvm.dx.store.output(i32 0, i32 0, i8 0, float %y)
  ret void
}
