; Debug information in the forms of today's clang, before and after its optimizer.
target triple = "dxil-pc-shadermodel6.0-compute"

@table = internal global i32 0, !dbg !30

define internal void @put(i32 %index, <3 x i32> %given) !dbg !10 {
  %v = alloca <3 x i32>
  store <3 x i32> %given, ptr %v
    #dbg_declare(ptr %v, !12, !DIExpression(), !15)
    #dbg_value(i32 %index, !11, !DIExpression(), !15)
    #dbg_label(!13, !15)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null), !dbg !15
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %index), !dbg !15
  %all = load <3 x i32>, ptr %v, !dbg !15
  %y = extractelement <3 x i32> %all, i32 1, !dbg !15
  store i32 %y, ptr %place, !dbg !16, !DIAssignID !17
  ret void, !dbg !16
}

define void @main() "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" !dbg !20 {
  %id = call i32 @llvm.dx.thread.id(i32 0), !dbg !24
    #dbg_value(i32 8, !21, !DIExpression(), !24)
    #dbg_value(i32 9, !22, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !24)
  %given = insertelement <3 x i32> <i32 4, i32 5, i32 6>, i32 %id, i32 1, !dbg !24
  call void @put(i32 0, <3 x i32> %given), !dbg !24
    #dbg_value(i32 %id, !21, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value), !25)
    #dbg_value(!DIArgList(i32 %id, i32 2), !22, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 32, 32), !25)
  call void @put(i32 1, <3 x i32> <i32 1, i32 2, i32 3>), !dbg !25
  ret void, !dbg !25
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3, !4}
!0 = distinct !DICompileUnit(language: DW_LANG_HLSL, file: !1, producer: "clang", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !{!30}, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "main.hlsl", directory: "/src", checksumkind: CSK_MD5, checksum: "00112233445566778899aabbccddeeff", source: "// main")
!2 = !DIFile(filename: "put.hlsli", directory: "/src")
!3 = !{i32 7, !"Dwarf Version", i32 5}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 128, flags: DIFlagVector, elements: !{!DISubrange(count: 3)})
!7 = !DISubroutineType(types: !{null})
!10 = distinct !DISubprogram(name: "put", linkageName: "_Z3put", scope: !2, file: !2, line: 1, type: !7, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !0, retainedNodes: !{!11, !12, !13})
!11 = !DILocalVariable(name: "index", arg: 1, scope: !10, file: !2, line: 1, type: !5)
!12 = !DILocalVariable(name: "v", scope: !10, file: !2, line: 2, type: !6, align: 128)
!13 = !DILabel(scope: !10, name: "here", file: !2, line: 2)
!14 = distinct !DILexicalBlock(scope: !10, file: !2, line: 3, column: 1)
!15 = !DILocation(line: 2, column: 3, scope: !10)
!16 = !DILocation(line: 4, column: 3, scope: !14, atomGroup: 1, atomRank: 1)
!17 = distinct !DIAssignID()
!20 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 10, type: !7, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!21 = !DILocalVariable(name: "next", scope: !20, file: !1, line: 11, type: !5)
!22 = !DILocalVariable(name: "pair", scope: !20, file: !1, line: 12, type: !23)
!23 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Pair", file: !1, line: 1, size: 64, flags: DIFlagTypePassByValue, elements: !{!26, !27}, identifier: "_ZTS4Pair")
!24 = !DILocation(line: 13, column: 3, scope: !20)
!25 = !DILocation(line: 14, column: 3, scope: !20, isImplicitCode: true)
!26 = !DIDerivedType(tag: DW_TAG_member, name: "second", scope: !23, file: !1, line: 2, baseType: !5, size: 32, offset: 32)
!27 = !DIDerivedType(tag: DW_TAG_variable, name: "shared", scope: !23, baseType: !5, flags: DIFlagStaticMember)
!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!31 = distinct !DIGlobalVariable(name: "table", scope: !0, file: !1, line: 5, type: !5, isLocal: true, isDefinition: true)

; RUN:
; RUN: -O3
; STORE: put.hlsli:4 < main.hlsl:13 with index=0 v@32=stored next=8 pair@32=9
; STORE: put.hlsli:4 < main.hlsl:14 with index=1 v@0=1 v@64=3 next=? pair@32=?
