; RUN: opt --passes dxil-translate-metadata %s
target triple = "dxil-pc-shadermodel6.3-library"

define void @f(i1 %c, i32 %n) {
entry:
  br i1 %c, label %choose, label %done, !hlsl.controlflow.hint !0
choose:
  switch i32 %n, label %done [ i32 1, label %done ], !hlsl.controlflow.hint !1
done:
  ret void
}

!0 = !{!"hlsl.controlflow.hint", i32 1}
!1 = !{!"hlsl.controlflow.hint", i32 2}
