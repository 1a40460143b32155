; Each `;!` line names a rule, or `ok`, and then pairs of a text and its replacement that break that rule.
;! Meta.Target | dxil-ms-dx | dxil-pc-dx
;! Bitcode.Valid | target triple | target datalayout = "e-m:e-ve"\ntarget triple
;! ok | target triple | target datalayout = "e-m:e-p:32:32-i64:64-a:0:32-n8:16-S32"\ntarget triple
;! ok | !dx.valver = !{!1} |
;! Bitcode.Valid | ; more | %now = load atomic i32, i32 addrspace(3)* %cell seq_cst
;! ok | ret void | ret void, !tbaa !{!"int", !{!"root"}}
;! Meta.WellFormed | ret void | ret void, !tbaa !{!"int", !{!"root"}, i64 0}
;! Bitcode.Valid | call void @dx.op.barrier | musttail call void @dx.op.barrier
;! Instr.ExtractValue | type { i32, i32, i32, i32 } | type { i32, i32, i32 }
;! Meta.Known | !dx.valver | !notes = !{!0}\n!dx.valver
;! Meta.Required | !dx.shaderModel = !{!2} |
;! Meta.WellFormed | i32 4, !9} | i32 40, !9}
;! ok | !1 = !{i32 1, i32 8} | !1 = !{i32 1, i32 9}
;! Meta.VersionSupported | !1 = !{i32 1, i32 8} | !1 = !{i32 1, i32 11}
;! Sm.DxilVersion | i32 6, i32 0} | i32 6, i32 1}
;! Sm.Name | !"cs" | !"xs"
;! Meta.FlagsUsage | i64 16 | i64 0
;! Meta.FlagsUsage | i64 16 | i64 20
;! Meta.FlagsUsage | ; more | %wide = zext i32 %id to i64
;! ok | ; more | %wide = zext i32 %id to i64 | i64 16 | i64 1048592
;! ok | i64 16 | i64 275
;! Sm.ThreadGroupChannelRange | i32 8, i32 8, i32 1} | i32 1, i32 1, i32 65}
;! Sm.MaxTheadGroup | i32 8, i32 8, i32 1} | i32 8, i32 8, i32 17}
;! ok | i32 8, i32 8, i32 1} | i32 8, i32 8, i32 16}
;! Sm.WaveSizeNeedsSM66or67 | i32 4, !9} | i32 4, !9, i32 11, !{i32 32}}
;! Sm.WaveSizeRangeNeedsSM68Plus | i32 4, !9} | i32 4, !9, i32 23, !{i32 32, i32 0, i32 0}}
;! Sm.Opcode | !"cs" | !"vs"
;! Meta.DenseResIDs | !{i32 1, %Queue* | !{i32 2, %Queue*
;! Sm.ResourceRangeOverlap | !"out", i32 0, i32 0, i32 1 | !"out", i32 0, i32 0, i32 2
;! ok | !"out", i32 0, i32 0, i32 1 | !"out", i32 1, i32 0, i32 -1 | i64 16 | i64 32784
;! Sm.ROVOnlyInPS | i32 11, i1 false, i1 false, i1 false | i32 11, i1 false, i1 false, i1 true
;! Sm.CounterOnlyOnStructBuf | i32 11, i1 false, i1 false | i32 11, i1 false, i1 true
;! Meta.GlcNotOnAppendConsume | i32 12, i1 false | i32 12, i1 true
;! Instr.BufferUpdateCounterOnResHasCounter | i32 12, i1 false, i1 true | i32 12, i1 false, i1 false
;! Meta.StructBufAlignment | !{i32 1, i32 4} | !{i32 1, i32 6}
;! Meta.StructBufAlignmentOutOfBound | !{i32 1, i32 4} | !{i32 1, i32 2052}
;! Sm.InvalidResourceKind | i32 1, i32 11, i1 | i32 1, i32 13, i1
;! Sm.CBufferSize | i32 32, null} | i32 65540, null}
;! Sm.CBufferTemplateTypeMustBeStruct | %Constants* undef | i32* undef
;! Instr.OpConstRange | i8 1, i32 1, i32 1, | i8 1, i32 2, i32 1,
;! Instr.OpConstRange | i8 1, i32 1, i32 1, | i8 1, i32 1, i32 2,
;! Instr.OpConstRange | i8 1, i32 1, i32 1, | i8 1, i32 1, i32 %id,
;! Instr.CBufferOutOfBound | %constants, i32 1) | %constants, i32 2)
;! Instr.CBufferClassForCBufferHandle | %constants, i32 1) | %out, i32 1)
;! Instr.ResourceClassForUAVStore | 69, %dx.types.Handle %out | 69, %dx.types.Handle %constants
;! Instr.NoReadingUninitialized | 69, %dx.types.Handle %out | 69, %dx.types.Handle undef
;! Instr.HandleNotFromCreateHandle | ; more | %either = select i1 true, %dx.types.Handle %out, %dx.types.Handle %out | 69, %dx.types.Handle %out | 69, %dx.types.Handle %either
;! Instr.CoordinateCountForRawTypedBuf | %slot, i32 undef | %slot, i32 0
;! Instr.CoordinateCountForStructBuf | 69, %dx.types.Handle %out | 69, %dx.types.Handle %queue
;! Instr.WriteMaskGapForUAV | i8 3) | i8 2)
;! Instr.UndefinedValueForUAVStore | i8 3) | i8 7)
;! Instr.WriteMaskMatchValueForUAVStore | i8 3) | i8 1)
;! Instr.OnlyOneAllocConsume | ; more | %back = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %queue, i8 -1)
;! Instr.OpConst | (i32 80, i32 9) | (i32 80, i32 %id)
;! Instr.BarrierModeNoMemory | (i32 80, i32 9) | (i32 80, i32 1)
;! Instr.BarrierModeUselessUGroup | (i32 80, i32 9) | (i32 80, i32 6)
;! Instr.IllegalDXILOpCode | (i32 80, | (i32 800,
;! Instr.CallOload | (i32 80, | (i32 82,
;! Instr.Oload | (i32 30, | (i32 13,
;! Instr.IllegalDXILOpFunction | (i32 30, | (i32 31,
;! Instr.NoReadingUninitialized | add i32 %i, 1 | add i32 %i, undef
;! ok | [ 0, %entry ] | [ undef, %entry ]
;! Instr.NoUDivByZero | udiv i32 %old, 3 | udiv i32 %old, 0
;! Instr.NoIDivByZero | udiv i32 %old, 3 | sdiv i32 %old, 0
;! Types.I8 | ; more | %byte = trunc i32 %id to i8
;! Types.IntWidth | ; more | %odd = alloca i24
;! Types.IntWidth | ; more | %odd = trunc i32 %id to i24
;! Types.IntWidth | ; more | %odd = zext i48 5 to i64
;! Types.NoVector | ; more | %lanes = alloca <2 x float>
;! Types.NoMultiDim | ; more | %grid = alloca [2 x [2 x float]]
;! ok | ; more | %grid = alloca { [2 x [2 x float]] }
;! Types.NoPtrToPtr | ; more | %indirect = alloca { float* }
;! Instr.DxilStructUser | ; more | %kept = alloca %dx.types.CBufRet.i32
;! Instr.Allowed | ; more | %lane = extractelement <2 x i32> zeroinitializer, i32 %id
;! Instr.Allowed | ret void | unreachable
;! Instr.ExtractValue | ; more | %field = extractvalue { i32 } zeroinitializer, 0
;! Instr.MinPrecisonBitCast | ; more | %bits = bitcast half 0xH3C00 to i16
;! Instr.PtrBitCast | ; more | %wide = bitcast i32 addrspace(3)* %cell to [2 x i32] addrspace(3)*
;! Instr.StructBitCast | ; more | %boxed = bitcast i32 addrspace(3)* %cell to { i32 } addrspace(3)*
;! Instr.InBoundsAccess | i32 0, i32 %id | i32 0, i32 64
;! ok | i32 0, i32 %id | i32 0, i32 63
;! Instr.FailToResloveTGSMPointer | ; more | %beside = getelementptr i32, i32 addrspace(3)* %cell, i32 %id
;! Instr.AtomicOpNonGroupsharedOrRecord | ; more | %local = alloca i32\n  %was = atomicrmw add i32* %local, i32 1 seq_cst
;! Instr.AtomicConst | addrspace(3) global | addrspace(3) constant
;! Sm.MaxTGSMSize | define void | @big = addrspace(3) global [8129 x i32] undef\ndefine void
;! Decl.UsedInternal | define void | @spare = internal global i32 0\ndefine void
;! Decl.NotUsedExternal | define void | @far = external global i32\ndefine void | ; more | %near = load i32, i32* @far
;! Decl.DxilFnExtern | define void | declare void @elsewhere()\ndefine void
;! Decl.UsedExternalFunction | call void @dx.op.barrier(i32 80, i32 9) |
;! Decl.FnAttribute | @main() { | @main() "fp32-denorm-mode"="never" {
;! ok | @main() { | @main() "fp32-denorm-mode"="ftz" {
;! Bitcode.Valid | @main() { | @main() optnone {
;! Decl.FnFlattenParam | define void | define internal void @helper(%Queue* %q) { ret void }\ndefine void
;! Flow.NoRecursion | ; more | call void @main()
;! Flow.DeadLoop | label %loop, label %done | label %loop, label %loop | [ %next, %loop ] | [ %next, %loop ], [ %next, %loop ]
;! Flow.Reducible | ret void | br i1 %goes_on, label %a, label %b\na:\n  br label %b\nb:\n  br i1 %goes_on, label %a, label %c\nc:\n  ret void
;! Meta.Used | , !llvm.loop | , !unheard
;! Meta.WellFormed | unroll.disable | vectorize.enable
;! Meta.BranchFlatten | hints", i32 1} | hints", i32 1, i32 2}
;! Meta.InvalidControlFlowHint | hints", i32 1} | hints", i32 3}
;! Meta.ForceCaseOnSwitch | hints", i32 1} | hints", i32 5}
;! ok | i32 93, i32 0) | i32 93, i32 0), !range !{i32 0, i32 64}
;! Bitcode.Valid | i32 93, i32 0) | i32 93, i32 0), !range !{i32 0, i32 0}

target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%Bytes = type { i32 }
%Queue = type { i32 }
%Constants = type { <4 x i32>, <4 x i32> }

@tile = addrspace(3) global [64 x i32] undef

define void @main() {
entry:
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %queue = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
  %constants = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %constants, i32 1)
  %count = extractvalue %dx.types.CBufRet.i32 %row, 0
  %cell = getelementptr [64 x i32], [64 x i32] addrspace(3)* @tile, i32 0, i32 %id
  ; more
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = atomicrmw add i32 addrspace(3)* %cell, i32 %i seq_cst
  %next = add i32 %i, 1
  %goes_on = icmp ult i32 %next, %count
  br i1 %goes_on, label %loop, label %done, !llvm.loop !10, !dx.controlflow.hints !11

done:
  call void @dx.op.barrier(i32 80, i32 9)
  %third = udiv i32 %old, 3
  %mirror = call i32 @dx.op.unary.i32(i32 30, i32 %third)
  %slot = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %queue, i8 1)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %slot, i32 undef, i32 %third, i32 %mirror, i32 undef, i32 undef, i8 3)
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)
declare i32 @dx.op.unary.i32(i32, i32)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)
declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)
declare void @dx.op.barrier(i32, i32)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!7}

!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 8}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{null, !{!4, !5}, !{!6}, null}
!4 = !{i32 0, %Bytes* undef, !"out", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!5 = !{i32 1, %Queue* undef, !"queue", i32 0, i32 1, i32 1, i32 12, i1 false, i1 true, i1 false, !{i32 1, i32 4}}
!6 = !{i32 0, %Constants* undef, !"constants", i32 0, i32 0, i32 1, i32 32, null}
!7 = !{void ()* @main, !"main", null, !3, !8}
!8 = !{i32 0, i64 16, i32 4, !9}
!9 = !{i32 8, i32 8, i32 1}
!10 = distinct !{!10, !{!"llvm.loop.unroll.disable"}}
!11 = distinct !{!11, !"dx.controlflow.hints", i32 1}
