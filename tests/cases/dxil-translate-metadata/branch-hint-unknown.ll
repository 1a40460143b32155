; RUN: not opt --passes dxil-translate-metadata %s
target triple = "dxil-pc-shadermodel6.3-library"

define void @f(i1 %c) {
  br i1 %c, label %done, label %done, !hlsl.controlflow.hint !{!"hlsl.controlflow.hint", i32 9}
done:
  ret void
}
