source_filename = "caf\C3\A9\\.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.6-unknown-shadermodel6.6-library"

%0 = type { i8, %"a b" }
%"a b" = type <{ half, [2 x <3 x float>] }>
%Hidden = type opaque

$shared = comdat any

$other = comdat largest

@0 = private unnamed_addr constant [4 x i8] c"a\22\\\00", align 1
@record = internal global %0 { i8 -1, %"a b" <{ half 0xH3C00, [2 x <3 x float>] [<3 x float> splat (float 1.500000e+00), <3 x float> <float 0x3FB99999A0000000, float undef, float poison>] }> }
@shared = linkonce_odr hidden local_unnamed_addr addrspace(3) global [4 x i32] zeroinitializer, section "s", comdat, align 16, !note !0 #0
@outside = external dso_local thread_local externally_initialized global %Hidden
@"1st" = weak global ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @shared, i32 4), comdat($other)
@casts = appending global [2 x ptr] [ptr addrspacecast (ptr addrspace(3) @shared to ptr), ptr @main]
@sum = global i32 add nuw (i32 ptrtoint (ptr @record to i32), i32 1)
@wide = global { i128, i128, i33, double, {} } { i128 -170141183460469231731687303715884105728, i128 18446744073709551615, i33 -4294967296, double 0x7FF8000000000001, {} zeroinitializer }

; Function Attrs: convergent noinline memory(read, argmem: readwrite) alignstack(4)
define void @main(ptr noundef align 4 captures(none) dereferenceable(16) %p, i32 range(i32 0, 8) %0, <4 x float> nofpclass(nan inf) %"a vector") #1 !note !4 {
entry:
  %token = call token @llvm.experimental.convergence.entry()
  %one = alloca %0, align 8
  %many = alloca i16, i32 %0, align 2
  %1 = tail call fast fastcc nofpclass(nan) float @helper(ptr byval(%0) %one) #5 [ "convergencectrl"(token %token) ]
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i32 4), "cold"() ]
  %handle = call target("dx.RawBuffer", <4 x float>, 1, 0) @make()
  switch i32 %0, label %loop [
    i32 -1, label %2
    i32 7, label %2
  ], !note !0

2:                                                ; preds = %entry, %entry
  unreachable

loop:                                             ; preds = %loop, %entry
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %f = phi nnan float [ %1, %entry ], [ -0.000000e+00, %loop ]
  %next = add nuw nsw i32 %i, 1
  %3 = or disjoint i32 %next, 8
  %4 = ashr exact i32 %3, 1
  %5 = trunc nuw i32 %4 to i5
  %6 = zext nneg i5 %5 to i64
  %7 = fneg reassoc nsz arcp contract afn float %f
  %8 = fcmp ninf une <4 x float> %"a vector", zeroinitializer
  %9 = select <4 x i1> %8, <4 x float> %"a vector", <4 x float> poison
  %10 = insertelement <4 x float> %9, float %7, i64 %6
  %11 = shufflevector <4 x float> %10, <4 x float> poison, <2 x i32> <i32 3, i32 3>
  %12 = extractelement <2 x float> %11, i32 0
  %13 = freeze float %12
  %more = icmp samesign ult i32 %next, %0
  br i1 %more, label %loop, label %"the end", !llvm.loop !5

"the end":                                        ; preds = %loop
  %14 = getelementptr nusw %0, ptr %one, i32 0, i32 1, i32 1, i64 %6
  %15 = getelementptr i8, ptr %p, <2 x i32> <i32 0, i32 4>
  %16 = load atomic volatile i32, ptr %p syncscope("workgroup") acquire, align 4, !range !7
  store atomic i32 %16, ptr %14 release, align 4
  %17 = atomicrmw volatile fadd ptr %p, float %13 monotonic, align 4
  %18 = cmpxchg weak ptr addrspace(3) @shared, i32 0, i32 1 acq_rel monotonic, align 4
  %19 = extractvalue { i32, i1 } %18, 0
  %20 = insertvalue { i8, [2 x i32] } undef, i32 %19, 1, 0
  fence syncscope("singlethread") seq_cst
  ret void

dead:                                             ; No predecessors!
  ret void
}

; Function Attrs: convergent
define internal fastcc float @helper(ptr byval(%0) %0) unnamed_addr #2 section "text" align 8 !dbg !8 {
    #dbg_declare(ptr %0, !10, !DIExpression(DW_OP_plus_uconst, 4), !12)
    #dbg_value(!DIArgList(ptr %0, i32 1), !10, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !12)
    #dbg_label(!13, !12)
  ret float 1.000000e+10, !dbg !12
}

declare target("dx.RawBuffer", <4 x float>, 1, 0) @make()

declare !note !0 cc99 i32 @print(ptr, ...)

; Function Attrs: convergent nocallback nofree nosync nounwind willreturn memory(none)
declare token @llvm.experimental.convergence.entry() #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #4

attributes #0 = { "on a global" }
attributes #1 = { convergent noinline memory(read, argmem: readwrite) alignstack=4 "hlsl.export" "key"="a\22b" }
attributes #2 = { convergent }
attributes #3 = { convergent nocallback nofree nosync nounwind willreturn memory(none) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!3}
!odd\20name = !{}

!0 = !{}
!1 = distinct !DICompileUnit(language: DW_LANG_HLSL, file: !2, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.hlsl", directory: "C:\\a")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{null, !"text", ptr @main, <2 x i32> <i32 1, i32 2>, !0}
!5 = distinct !{!5, !6}
!6 = !{!"llvm.loop.mustprogress"}
!7 = !{i32 0, i32 9}
!8 = distinct !DISubprogram(name: "helper", scope: null, file: !2, type: !9, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !1)
!9 = !DISubroutineType(types: !0)
!10 = !DILocalVariable(name: "x", scope: !8, type: !11)
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !DILocation(line: 3, column: 1, scope: !8)
!13 = !DILabel(scope: !8, name: "here", file: !2, line: 3)
