; Float intrinsics that no DXIL operation stands for, on 2.5, -1.5, 0, NaN and -3.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %in = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding.tf_(i32 0, i32 1, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding.tf_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from.a = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %in, i32 0)
  %a = load float, ptr %from.a
  %from.b = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %in, i32 1)
  %b = load float, ptr %from.b
  %from.zero = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %in, i32 2)
  %zero = load float, ptr %from.zero
  %from.nan = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %in, i32 3)
  %nan = load float, ptr %from.nan
  %from.three = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %in, i32 4)
  %three = load float, ptr %from.three
  %n = fptosi float %three to i32
  %d = fpext float %b to double
  %m = insertelement <6 x float> <float 1.0, float 2.0, float 3.0, float 4.0, float 5.0, float 6.0>, float %a, i32 0
  %round.0 = call float @llvm.round.f32(float %a)
  %round.1 = call float @llvm.round.f32(float %b)
  %copysign.2 = call float @llvm.copysign.f32(float %a, float %b)
  %powi.3 = call float @llvm.powi.f32(float %b, i32 3)
  %powi.4 = call float @llvm.powi.f32(float %b, i32 %n)
  %ldexp.5 = call float @llvm.ldexp.f32(float %a, i32 %n)
  %exp10.6 = call float @llvm.exp10.f32(float %a)
  %log10.7 = call float @llvm.log10.f32(float %a)
  %atan2.8 = call float @llvm.atan2.f32(float %a, float %b)
  %atan2.9 = call float @llvm.atan2.f32(float %b, float %zero)
  %maximum.10 = call float @llvm.maximum.f32(float %a, float %nan)
  %minimum.11 = call float @llvm.minimum.f32(float %a, float %b)
  %fma.12 = call float @llvm.fma.f32(float %a, float %b, float %a)
  %floor.13.0 = call double @llvm.floor.f64(double %d)
  %floor.13 = fptrunc double %floor.13.0 to float
  %ceil.14.0 = call double @llvm.ceil.f64(double %d)
  %ceil.14 = fptrunc double %ceil.14.0 to float
  %trunc.15.0 = call double @llvm.trunc.f64(double %d)
  %trunc.15 = fptrunc double %trunc.15.0 to float
  %roundeven.16.0 = call double @llvm.roundeven.f64(double %d)
  %roundeven.16 = fptrunc double %roundeven.16.0 to float
  %frac.17.0 = call double @llvm.dx.frac.f64(double %d)
  %frac.17 = fptrunc double %frac.17.0 to float
  %copysign.18.0 = call double @llvm.copysign.f64(double %d, double 1.0)
  %copysign.18 = fptrunc double %copysign.18.0 to float
  %fptoui.sat.19.0 = call i32 @llvm.fptoui.sat.i32.f32(float %b)
  %fptoui.sat.19 = sitofp i32 %fptoui.sat.19.0 to float
  %fptosi.sat.20.0 = call i32 @llvm.fptosi.sat.i32.f32(float %nan)
  %fptosi.sat.20 = sitofp i32 %fptosi.sat.20.0 to float
  %fptosi.sat.21.0 = call i2 @llvm.fptosi.sat.i2.f32(float %a)
  %fptosi.sat.21 = sitofp i2 %fptosi.sat.21.0 to float
  %lround.22.0 = call i32 @llvm.lround.i32.f32(float %a)
  %lround.22 = sitofp i32 %lround.22.0 to float
  %is.fpclass.23.0 = call i1 @llvm.is.fpclass.f32(float %b, i32 8)
  %is.fpclass.23 = uitofp i1 %is.fpclass.23.0 to float
  %is.fpclass.24.0 = call i1 @llvm.is.fpclass.f32(float %a, i32 8)
  %is.fpclass.24 = uitofp i1 %is.fpclass.24.0 to float
  %is.fpclass.25.0 = call i1 @llvm.is.fpclass.f32(float %zero, i32 96)
  %is.fpclass.25 = uitofp i1 %is.fpclass.25.0 to float
  %is.fpclass.26.0 = call i1 @llvm.is.fpclass.f32(float %nan, i32 504)
  %is.fpclass.26 = uitofp i1 %is.fpclass.26.0 to float
  %frexp.27.0 = call { float, i32 } @llvm.frexp.f32(float %a)
  %frexp.27 = extractvalue { float, i32 } %frexp.27.0, 0
  %frexp.28.0 = call { float, i32 } @llvm.frexp.f32(float %a)
  %frexp.28.1 = extractvalue { float, i32 } %frexp.28.0, 1
  %frexp.28 = sitofp i32 %frexp.28.1 to float
  %modf.29.0 = call { float, float } @llvm.modf.f32(float %b)
  %modf.29 = extractvalue { float, float } %modf.29.0, 0
  %matrix.transpose.30.0 = call <6 x float> @llvm.matrix.transpose.v6f32(<6 x float> %m, i32 2, i32 3)
  %matrix.transpose.30 = extractelement <6 x float> %matrix.transpose.30.0, i32 1
  %matrix.multiply.31.0 = call <4 x float> @llvm.matrix.multiply.v4f32.v6f32.v6f32(<6 x float> %m, <6 x float> %m, i32 2, i32 3, i32 2)
  %matrix.multiply.31 = extractelement <4 x float> %matrix.multiply.31.0, i32 2
  %reduce.fmul.32 = call float @llvm.vector.reduce.fmul.v6f32(float %b, <6 x float> %m)
  %fdot.33 = call float @llvm.dx.fdot.v6f32(<6 x float> %m, <6 x float> %m)
  %to.round.0 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 0)
  store float %round.0, ptr %to.round.0
  %to.round.1 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 1)
  store float %round.1, ptr %to.round.1
  %to.copysign.2 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 2)
  store float %copysign.2, ptr %to.copysign.2
  %to.powi.3 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 3)
  store float %powi.3, ptr %to.powi.3
  %to.powi.4 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 4)
  store float %powi.4, ptr %to.powi.4
  %to.ldexp.5 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 5)
  store float %ldexp.5, ptr %to.ldexp.5
  %to.exp10.6 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 6)
  store float %exp10.6, ptr %to.exp10.6
  %to.log10.7 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 7)
  store float %log10.7, ptr %to.log10.7
  %to.atan2.8 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 8)
  store float %atan2.8, ptr %to.atan2.8
  %to.atan2.9 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 9)
  store float %atan2.9, ptr %to.atan2.9
  %to.maximum.10 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 10)
  store float %maximum.10, ptr %to.maximum.10
  %to.minimum.11 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 11)
  store float %minimum.11, ptr %to.minimum.11
  %to.fma.12 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 12)
  store float %fma.12, ptr %to.fma.12
  %to.floor.13 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 13)
  store float %floor.13, ptr %to.floor.13
  %to.ceil.14 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 14)
  store float %ceil.14, ptr %to.ceil.14
  %to.trunc.15 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 15)
  store float %trunc.15, ptr %to.trunc.15
  %to.roundeven.16 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 16)
  store float %roundeven.16, ptr %to.roundeven.16
  %to.frac.17 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 17)
  store float %frac.17, ptr %to.frac.17
  %to.copysign.18 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 18)
  store float %copysign.18, ptr %to.copysign.18
  %to.fptoui.sat.19 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 19)
  store float %fptoui.sat.19, ptr %to.fptoui.sat.19
  %to.fptosi.sat.20 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 20)
  store float %fptosi.sat.20, ptr %to.fptosi.sat.20
  %to.fptosi.sat.21 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 21)
  store float %fptosi.sat.21, ptr %to.fptosi.sat.21
  %to.lround.22 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 22)
  store float %lround.22, ptr %to.lround.22
  %to.is.fpclass.23 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 23)
  store float %is.fpclass.23, ptr %to.is.fpclass.23
  %to.is.fpclass.24 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 24)
  store float %is.fpclass.24, ptr %to.is.fpclass.24
  %to.is.fpclass.25 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 25)
  store float %is.fpclass.25, ptr %to.is.fpclass.25
  %to.is.fpclass.26 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 26)
  store float %is.fpclass.26, ptr %to.is.fpclass.26
  %to.frexp.27 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 27)
  store float %frexp.27, ptr %to.frexp.27
  %to.frexp.28 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 28)
  store float %frexp.28, ptr %to.frexp.28
  %to.modf.29 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 29)
  store float %modf.29, ptr %to.modf.29
  %to.matrix.transpose.30 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 30)
  store float %matrix.transpose.30, ptr %to.matrix.transpose.30
  %to.matrix.multiply.31 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 31)
  store float %matrix.multiply.31, ptr %to.matrix.multiply.31
  %to.reduce.fmul.32 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 32)
  store float %reduce.fmul.32, ptr %to.reduce.fmul.32
  %to.fdot.33 = call ptr @llvm.dx.resource.getpointer.tf_(target("dx.RawBuffer", float, 1, 0) %out, i32 33)
  store float %fdot.33, ptr %to.fdot.33
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
