; RUN: opt --passes dxil-translate-metadata %s
; RUN: not compile %s -o -
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() {
  ret void
}
