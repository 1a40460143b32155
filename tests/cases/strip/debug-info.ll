; Locations, records, compile units and their module flags go.
; RUN: opt --passes strip-debug-info %s

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %id = call i32 @llvm.dx.thread.id(i32 0), !dbg !3
    #dbg_value(i32 %id, !4, !DIExpression(), !3)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_HLSL)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(name: "main", unit: !0)
!3 = !DILocation(line: 1, scope: !2)
!4 = !DILocalVariable(name: "id", scope: !2)
