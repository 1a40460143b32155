; Edges to `unreachable` go, one that is left returns, and an endless loop gets an exit.
; RUN: opt --passes dxil-legalize %s
target triple = "dxil-pc-shadermodel6.2-compute"

define i32 @f(i32 %x, i1 %c) {
entry:
  switch i32 %x, label %never [ i32 0, label %guard  i32 1, label %never  i32 2, label %spin  i32 3, label %fail ]
guard:
  br i1 %c, label %never, label %end
spin:
  call void @g()
  br label %spin
fail:
  call void @g()
  unreachable
never:
  unreachable
end:
  ret i32 1
}

declare void @g()
