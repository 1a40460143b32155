; Every texture intrinsic, for the validator.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.2-pixel"

define void @main() #0 {
  %t = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tt_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %cube = call target("dx.Texture", <4 x float>, 0, 0, 0, 9) @llvm.dx.resource.handlefrombinding.tcube_(i32 0, i32 1, i32 1, i32 0, ptr null)
  %m = call target("dx.MSTexture", <4 x float>, 0, 4, 0, 3) @llvm.dx.resource.handlefrombinding.tm_(i32 0, i32 2, i32 1, i32 0, ptr null)
  %u = call target("dx.Texture", <2 x float>, 1, 0, 0, 4) @llvm.dx.resource.handlefrombinding.tu_(i32 0, i32 1, i32 1, i32 0, ptr null)
  %s = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.ts_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %cmp = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.ts_(i32 0, i32 1, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding.tf_(i32 0, i32 2, i32 1, i32 0, ptr null)
  %size = call <2 x i32> @llvm.dx.resource.getdimensions.xy(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t)
  %levels = call <3 x i32> @llvm.dx.resource.getdimensions.levels.xy(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, i32 1)
  %texel = call ptr @llvm.dx.resource.getpointer.tu_(target("dx.Texture", <2 x float>, 1, 0, 0, 4) %u, <3 x i32> %levels)
  %uv = load <2 x float>, ptr %texel
  %x = extractelement <2 x float> %uv, i32 0
  %sample = call <4 x float> @llvm.dx.resource.sample.v4f32(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %s, <2 x float> %uv, <2 x i32> <i32 1, i32 -1>)
  %sample.clamp = call <4 x float> @llvm.dx.resource.sample.clamp.v4f32(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %s, <2 x float> %uv, <2 x i32> <i32 1, i32 -1>, float %x)
  %samplebias = call <4 x float> @llvm.dx.resource.samplebias.v4f32(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %s, <2 x float> %uv, float %x, <2 x i32> <i32 1, i32 -1>)
  %samplebias.clamp = call <4 x float> @llvm.dx.resource.samplebias.clamp.v4f32(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %s, <2 x float> %uv, float %x, <2 x i32> <i32 1, i32 -1>, float %x)
  %samplegrad = call <4 x float> @llvm.dx.resource.samplegrad.v4f32(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %s, <2 x float> %uv, <2 x float> %uv, <2 x float> %uv, <2 x i32> <i32 1, i32 -1>)
  %samplegrad.clamp = call <4 x float> @llvm.dx.resource.samplegrad.clamp.v4f32(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %s, <2 x float> %uv, <2 x float> %uv, <2 x float> %uv, <2 x i32> <i32 1, i32 -1>, float %x)
  %samplelevel = call <4 x float> @llvm.dx.resource.samplelevel.v4f32(target("dx.Texture", <4 x float>, 0, 0, 0, 9) %cube, target("dx.Sampler", 0) %s, <4 x float> %sample, float %x, <3 x i32> zeroinitializer)
  %gather = call <4 x float> @llvm.dx.resource.gather.v4f32(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %s, <2 x float> %uv, i32 1, <2 x i32> <i32 1, i32 -1>)
  %gather.cmp = call <4 x float> @llvm.dx.resource.gather.cmp.v4f32(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %cmp, <2 x float> %uv, float %x, i32 0, <2 x i32> <i32 1, i32 -1>)
  %load.level = call <4 x float> @llvm.dx.resource.load.level.v4f32(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, <2 x i32> %size, i32 1, <2 x i32> <i32 1, i32 -1>)
  %load.ms = call <4 x float> @llvm.dx.resource.load.ms.v4f32(target("dx.MSTexture", <4 x float>, 0, 4, 0, 3) %m, <2 x i32> %size, i32 1, <2 x i32> <i32 1, i32 -1>)
  %samplecmp = call float @llvm.dx.resource.samplecmp(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %cmp, <2 x float> %uv, float %x, <2 x i32> <i32 1, i32 -1>)
  %samplecmp.clamp = call float @llvm.dx.resource.samplecmp.clamp(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %cmp, <2 x float> %uv, float %x, <2 x i32> <i32 1, i32 -1>, float %x)
  %samplecmplevelzero = call float @llvm.dx.resource.samplecmplevelzero(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %cmp, <2 x float> %uv, float %x, <2 x i32> <i32 1, i32 -1>)
  %calculate.lod = call float @llvm.dx.resource.calculate.lod(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %s, <2 x float> %uv)
  %calculate.lod.unclamped = call float @llvm.dx.resource.calculate.lod.unclamped(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, target("dx.Sampler", 0) %s, <2 x float> %uv)
  %to.samplecmp = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 0)
  store float %samplecmp, ptr %to.samplecmp
  %to.samplecmp.clamp = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 1)
  store float %samplecmp.clamp, ptr %to.samplecmp.clamp
  %to.samplecmplevelzero = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 2)
  store float %samplecmplevelzero, ptr %to.samplecmplevelzero
  %to.calculate.lod = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 3)
  store float %calculate.lod, ptr %to.calculate.lod
  %to.calculate.lod.unclamped = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 4)
  store float %calculate.lod.unclamped, ptr %to.calculate.lod.unclamped
  %all = call target("dx.RawBuffer", <4 x float>, 1, 0) @llvm.dx.resource.handlefrombinding.tv_(i32 0, i32 3, i32 1, i32 0, ptr null)
  %to.sample = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.RawBuffer", <4 x float>, 1, 0) %all, i32 0)
  store <4 x float> %sample, ptr %to.sample
  %to.sample.clamp = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.RawBuffer", <4 x float>, 1, 0) %all, i32 1)
  store <4 x float> %sample.clamp, ptr %to.sample.clamp
  %to.samplebias = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.RawBuffer", <4 x float>, 1, 0) %all, i32 2)
  store <4 x float> %samplebias, ptr %to.samplebias
  %to.samplebias.clamp = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.RawBuffer", <4 x float>, 1, 0) %all, i32 3)
  store <4 x float> %samplebias.clamp, ptr %to.samplebias.clamp
  %to.samplegrad = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.RawBuffer", <4 x float>, 1, 0) %all, i32 4)
  store <4 x float> %samplegrad, ptr %to.samplegrad
  %to.samplegrad.clamp = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.RawBuffer", <4 x float>, 1, 0) %all, i32 5)
  store <4 x float> %samplegrad.clamp, ptr %to.samplegrad.clamp
  %to.samplelevel = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.RawBuffer", <4 x float>, 1, 0) %all, i32 6)
  store <4 x float> %samplelevel, ptr %to.samplelevel
  %to.gather = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.RawBuffer", <4 x float>, 1, 0) %all, i32 7)
  store <4 x float> %gather, ptr %to.gather
  %to.gather.cmp = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.RawBuffer", <4 x float>, 1, 0) %all, i32 8)
  store <4 x float> %gather.cmp, ptr %to.gather.cmp
  %to.load.level = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.RawBuffer", <4 x float>, 1, 0) %all, i32 9)
  store <4 x float> %load.level, ptr %to.load.level
  %to.load.ms = call ptr @llvm.dx.resource.getpointer.tv_(target("dx.RawBuffer", <4 x float>, 1, 0) %all, i32 10)
  store <4 x float> %load.ms, ptr %to.load.ms
  store float %samplecmp, ptr %texel
  %is.dark = fcmp olt float %x, 0.5
  call void @llvm.dx.discard(i1 %is.dark)
  ret void
}

attributes #0 = { "hlsl.shader"="pixel" }
