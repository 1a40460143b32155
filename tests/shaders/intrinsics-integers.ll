; Integer intrinsics that no DXIL operation stands for, or not at that width.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding.tr_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from.x = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 0)
  %x = load i32, ptr %from.x
  %from.m = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 1)
  %m = load i32, ptr %from.m
  %from.five = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 2)
  %five = load i32, ptr %from.five
  %from.zero = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 3)
  %zero = load i32, ptr %from.zero
  %from.low = call ptr @llvm.dx.resource.getpointer.tr_(target("dx.RawBuffer", i32, 0, 0) %in, i32 4)
  %low = load i32, ptr %from.low
  %b = trunc i32 %x to i8
  %fshl.0 = call i32 @llvm.fshl.i32(i32 %x, i32 %m, i32 %five)
  %fshr.1 = call i32 @llvm.fshr.i32(i32 %x, i32 %x, i32 8)
  %fshl.2.0 = call i8 @llvm.fshl.i8(i8 %b, i8 %b, i8 12)
  %fshl.2 = sext i8 %fshl.2.0 to i32
  %bswap.3 = call i32 @llvm.bswap.i32(i32 %x)
  %ctlz.4.0 = call i8 @llvm.ctlz.i8(i8 %b, i1 false)
  %ctlz.4 = sext i8 %ctlz.4.0 to i32
  %cttz.5 = call i32 @llvm.cttz.i32(i32 %zero, i1 false)
  %ctpop.6.0 = call i8 @llvm.ctpop.i8(i8 %b)
  %ctpop.6 = sext i8 %ctpop.6.0 to i32
  %bitreverse.7.0 = call i8 @llvm.bitreverse.i8(i8 %b)
  %bitreverse.7 = sext i8 %bitreverse.7.0 to i32
  %sadd.sat.8.0 = call i8 @llvm.sadd.sat.i8(i8 %b, i8 %b)
  %sadd.sat.8 = sext i8 %sadd.sat.8.0 to i32
  %ssub.sat.9 = call i32 @llvm.ssub.sat.i32(i32 %low, i32 %five)
  %uadd.sat.10 = call i32 @llvm.uadd.sat.i32(i32 %m, i32 %five)
  %usub.sat.11 = call i32 @llvm.usub.sat.i32(i32 %five, i32 %x)
  %sshl.sat.12 = call i32 @llvm.sshl.sat.i32(i32 %x, i32 %five)
  %abs.13 = call i32 @llvm.abs.i32(i32 %m, i1 false)
  %scmp.14 = call i32 @llvm.scmp.i32.i32(i32 %m, i32 %five)
  %ucmp.15 = call i32 @llvm.ucmp.i32.i32(i32 %m, i32 %five)
  %smul.with.overflow.16.0 = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %m, i32 %low)
  %smul.with.overflow.16.1 = extractvalue { i32, i1 } %smul.with.overflow.16.0, 1
  %smul.with.overflow.16 = zext i1 %smul.with.overflow.16.1 to i32
  %smul.with.overflow.17.0 = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %m, i32 %x)
  %smul.with.overflow.17.1 = extractvalue { i32, i1 } %smul.with.overflow.17.0, 1
  %smul.with.overflow.17 = zext i1 %smul.with.overflow.17.1 to i32
  %umul.with.overflow.18.0 = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %x, i32 %x)
  %umul.with.overflow.18.1 = extractvalue { i32, i1 } %umul.with.overflow.18.0, 1
  %umul.with.overflow.18 = zext i1 %umul.with.overflow.18.1 to i32
  %umul.with.overflow.19.0 = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %zero, i32 %x)
  %umul.with.overflow.19.1 = extractvalue { i32, i1 } %umul.with.overflow.19.0, 1
  %umul.with.overflow.19 = zext i1 %umul.with.overflow.19.1 to i32
  %smin.20.0 = call i8 @llvm.smin.i8(i8 %b, i8 -3)
  %smin.20 = sext i8 %smin.20.0 to i32
  %sign.21 = call i32 @llvm.dx.sign.i32(i32 %m)
  %wave.reduce.sum.22.0 = call i8 @llvm.dx.wave.reduce.sum.i8(i8 %b)
  %wave.reduce.sum.22 = sext i8 %wave.reduce.sum.22.0 to i32
  %to.fshl.0 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %fshl.0, ptr %to.fshl.0
  %to.fshr.1 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %fshr.1, ptr %to.fshr.1
  %to.fshl.2 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 2)
  store i32 %fshl.2, ptr %to.fshl.2
  %to.bswap.3 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 3)
  store i32 %bswap.3, ptr %to.bswap.3
  %to.ctlz.4 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 4)
  store i32 %ctlz.4, ptr %to.ctlz.4
  %to.cttz.5 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 5)
  store i32 %cttz.5, ptr %to.cttz.5
  %to.ctpop.6 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 6)
  store i32 %ctpop.6, ptr %to.ctpop.6
  %to.bitreverse.7 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 7)
  store i32 %bitreverse.7, ptr %to.bitreverse.7
  %to.sadd.sat.8 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 8)
  store i32 %sadd.sat.8, ptr %to.sadd.sat.8
  %to.ssub.sat.9 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 9)
  store i32 %ssub.sat.9, ptr %to.ssub.sat.9
  %to.uadd.sat.10 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 10)
  store i32 %uadd.sat.10, ptr %to.uadd.sat.10
  %to.usub.sat.11 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 11)
  store i32 %usub.sat.11, ptr %to.usub.sat.11
  %to.sshl.sat.12 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 12)
  store i32 %sshl.sat.12, ptr %to.sshl.sat.12
  %to.abs.13 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 13)
  store i32 %abs.13, ptr %to.abs.13
  %to.scmp.14 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 14)
  store i32 %scmp.14, ptr %to.scmp.14
  %to.ucmp.15 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 15)
  store i32 %ucmp.15, ptr %to.ucmp.15
  %to.smul.with.overflow.16 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 16)
  store i32 %smul.with.overflow.16, ptr %to.smul.with.overflow.16
  %to.smul.with.overflow.17 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 17)
  store i32 %smul.with.overflow.17, ptr %to.smul.with.overflow.17
  %to.umul.with.overflow.18 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 18)
  store i32 %umul.with.overflow.18, ptr %to.umul.with.overflow.18
  %to.umul.with.overflow.19 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 19)
  store i32 %umul.with.overflow.19, ptr %to.umul.with.overflow.19
  %to.smin.20 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 20)
  store i32 %smin.20, ptr %to.smin.20
  %to.sign.21 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 21)
  store i32 %sign.21, ptr %to.sign.21
  %to.wave.reduce.sum.22 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 22)
  store i32 %wave.reduce.sum.22, ptr %to.wave.reduce.sum.22
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
