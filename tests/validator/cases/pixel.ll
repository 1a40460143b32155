; Each `;!` line names a rule, or `ok`, and then pairs of a text and its replacement that break that rule.
;! Instr.OpConstRange | (i32 4, i32 1, i32 0, i8 0 | (i32 4, i32 3, i32 0, i8 0
;! Instr.OperandRange | (i32 4, i32 1, i32 0, i8 0 | (i32 4, i32 1, i32 1, i8 0
;! Instr.OperandRange | (i32 4, i32 1, i32 0, i8 0 | (i32 4, i32 1, i32 0, i8 3
;! Sm.Operand | i8 0, i32 undef) | i8 0, i32 0)
;! Instr.CannotPullPosition | (i32 89, i32 1 | (i32 89, i32 0
;! Instr.EvalInterpolationMode | (i32 89, i32 1 | (i32 89, i32 2
;! Instr.ResourceCoordinateMiss | float %u, float %v, | float %u, float undef,
;! Instr.ResourceCoordinateTooMany | float %v, float undef | float %v, float %v
;! Instr.TextureOffset | i32 7, i32 -8, i32 undef | i32 8, i32 -8, i32 undef
;! Instr.ResourceOffsetMiss | i32 7, i32 -8, i32 undef | i32 7, i32 undef, i32 undef
;! Instr.ResourceOffsetTooMany | i32 7, i32 -8, i32 undef | i32 7, i32 -8, i32 0
;! Instr.ImmBiasForSampleB | float -16.0, | float 16.0,
;! Meta.FlagsUsage | i64 4096 | i64 0
;! Instr.SamplerModeForSample | i32 1, i32 0, null} | i32 1, i32 1, null}
;! Meta.ValidSamplerMode | i32 1, i32 0, null} | i32 1, i32 3, null}
;! Instr.ResourceClassForSamplerGather | 61, %dx.types.Handle %image | 61, %dx.types.Handle %sampler
;! Instr.SampleCompType | !{i32 0, i32 9} | !{i32 0, i32 5}
;! Sm.InvalidResourceCompType | !{i32 0, i32 9} | !{i32 0, i32 1}
;! Instr.ResourceKindForSample | i32 1, i32 2, i32 0, | i32 1, i32 3, i32 0,
;! Instr.SampleIndexForLoad2DMS | i32 1, i32 2, i32 0, | i32 1, i32 3, i32 0, | 66, %dx.types.Handle %image, i32 0 | 66, %dx.types.Handle %image, i32 undef
;! Instr.ResourceKindForTextureLoad | i32 1, i32 2, i32 0, | i32 1, i32 5, i32 0,
;! Instr.ResourceClassForLoad | 66, %dx.types.Handle %image | 66, %dx.types.Handle %sampler
;! Sm.SampleCountOnlyOn2DMS | i32 1, i32 2, i32 0, | i32 1, i32 2, i32 4,
;! Meta.TextureType | type { <4 x float> } | type { <4 x double> }
;! Instr.UndefResultForGetDimension | %size, 1 | %size, 2
;! Instr.ResourceKindForGetDim | 72, %dx.types.Handle %image | 72, %dx.types.Handle %sampler
;! Instr.CheckAccessFullyMapped | (i32 71, i32 %status) | (i32 71, i32 %height)
;! Sm.TGSMUnsupported | define void | @tile = addrspace(3) global i32 undef\ndefine void
;! Meta.WellFormed | !"KIND", i8 5, i8 0, !20 | !"KIND", i8 5, i8 0, !{}
;! Meta.SemanticLen | !"TEXCOORD" | !""
;! Meta.NoSemanticOverlap | !"KIND" | !"texcoord"
;! Meta.SignatureCompType | !"KIND", i8 5 | !"KIND", i8 0
;! Meta.SemaKindValid | !"KIND", i8 5, i8 0 | !"KIND", i8 5, i8 99
;! Meta.InterpModeValid | !20, i8 1, | !20, i8 8,
;! Meta.IntegerInterpMode | !20, i8 1, | !20, i8 2,
;! Sm.Semantic | !"KIND", i8 5, i8 0 | !"KIND", i8 5, i8 1
;! Meta.DuplicateSysValue | !"KIND", i8 5, i8 0, !20 | !"KIND", i8 9, i8 3, !{i32 1}
;! Meta.SemanticCompType | !"SV_Position", i8 9 | !"SV_Position", i8 10
;! Meta.SemanticIndexMax | i8 3, !20 | i8 3, !{i32 1}
;! Meta.SemanticShouldBeAllocated | i8 1, i32 2, i8 0 | i8 1, i32 -1, i8 -1
;! Meta.SemanticShouldNotBeAllocated | i32 -1, i8 -1 | i32 1, i8 0
;! Meta.SignatureOutOfRange | i8 1, i32 2, i8 0 | i8 1, i32 32, i8 0
;! Meta.SignatureOutOfRange | i8 2, i32 1, i8 0 | i8 2, i32 1, i8 3
;! Meta.InterpModeInOneRow | i8 1, i32 2, i8 0 | i8 1, i32 1, i8 2
;! Meta.SignatureOverlap | i8 2, i32 1, i8 2, i32 1, i8 0 | i8 4, i32 1, i8 2, i32 0, i8 0
;! ok | i8 1, i32 1, i8 1, i32 2, i8 0 | i8 1, i32 1, i8 0, i32 2, i8 1
;! Container.ContentMatches | i8 1, i32 1, i8 1, i32 2, i8 0 | i8 1, i32 0, i8 1, i32 2, i8 0
;! ok | i64 4096} | i64 4096, i32 4, !{i32 1, i32 1, i32 1}}
;! Sm.StreamIndexRange | i32 2, i8 0, null} | i32 2, i8 0, !{i32 0, i32 1}}
;! Sm.NoInterpMode | i8 16, !20, i8 0 | i8 16, !20, i8 2
;! Sm.PSTargetIndexMatchesRow | i8 16, !20 | i8 16, !{i32 1}
;! Sm.PSTargetCol0 | i8 1, i32 0, i8 0, null} | i8 1, i32 0, i8 1, null}
;! Sm.PSConsistentInterp | i8 17, | i8 18,
;! ok | i8 17, | i8 18, | i8 3, !20, i8 4 | i8 3, !20, i8 5
;! Sm.UndefinedOutput | (i32 5, i32 1, | (i32 5, i32 0,

target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.Dimensions = type { i32, i32, i32, i32 }
%Image = type { <4 x float> }
%Sampler = type { i32 }

define void @main() {
  %image = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %sampler = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
  %u = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  %v = call float @dx.op.evalCentroid.f32(i32 89, i32 1, i32 0, i8 1)
  %size = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %image, i32 0)
  %height = extractvalue %dx.types.Dimensions %size, 1
  %texel = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %image, i32 0, i32 0, i32 %height, i32 undef, i32 undef, i32 undef, i32 undef)
  %colour = call %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32 61, %dx.types.Handle %image, %dx.types.Handle %sampler, float %u, float %v, float undef, float undef, i32 7, i32 -8, i32 undef, float -16.0, float undef)
  %red = extractvalue %dx.types.ResRet.f32 %colour, 0
  %status = extractvalue %dx.types.ResRet.f32 %texel, 4
  %is_mapped = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 %status)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %red)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %v)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare float @dx.op.evalCentroid.f32(i32, i32, i32, i8)
declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32)
declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32)
declare %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float)
declare i1 @dx.op.checkAccessFullyMapped.i32(i32, i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!6}

!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 8}
!2 = !{!"ps", i32 6, i32 0}
!3 = !{!{!4}, null, null, !{!5}}
!4 = !{i32 0, %Image* undef, !"image", i32 0, i32 0, i32 1, i32 2, i32 0, !{i32 0, i32 9}}
!5 = !{i32 0, %Sampler* undef, !"sampler", i32 0, i32 0, i32 1, i32 0, null}
!6 = !{void ()* @main, !"main", !{!{!10, !11, !12}, !{!13, !14}, null}, !3, !{i32 0, i64 4096}}
!10 = !{i32 0, !"SV_Position", i8 9, i8 3, !20, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!11 = !{i32 1, !"TEXCOORD", i8 9, i8 0, !20, i8 2, i32 1, i8 2, i32 1, i8 0, null}
!12 = !{i32 2, !"KIND", i8 5, i8 0, !20, i8 1, i32 1, i8 1, i32 2, i8 0, null}
!13 = !{i32 0, !"SV_Target", i8 9, i8 16, !20, i8 0, i32 1, i8 1, i32 0, i8 0, null}
!14 = !{i32 1, !"SV_Depth", i8 9, i8 17, !20, i8 0, i32 1, i8 1, i32 -1, i8 -1, null}
!20 = !{i32 0}
