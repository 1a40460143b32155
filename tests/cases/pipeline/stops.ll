; RUN: compile %s -o - --stop-before dxil-translate-metadata
; RUN: compile %s -o - --stop-after dxil-metadata-emit
; RUN: opt -passes=dxil-translate-metadata,dxil-prepare -S %s
; RUN: misuse opt --passes dxil-prepair %s
; RUN: misuse compile %s -o - --stop-after dxil-translate-metdata
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}
