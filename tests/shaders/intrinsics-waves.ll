; The wave and other `llvm.dx` intrinsics that clang seldom writes. Four threads hold 1 to 4, and the last one reports.

target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %n = add i32 %id, 1
  %m = sub i32 0, %n
  %f = sitofp i32 %n to float
  %h = sitofp i32 %n to half
  %d = sitofp i32 %n to double
  %is.last = icmp eq i32 %n, 4
  %wave.product.0 = call i32 @llvm.dx.wave.product.i32(i32 %n)
  %wave.uproduct.1 = call i32 @llvm.dx.wave.uproduct.i32(i32 %n)
  %wave.reduce.umin.2 = call i32 @llvm.dx.wave.reduce.umin.i32(i32 %m)
  %wave.reduce.umax.3 = call i32 @llvm.dx.wave.reduce.umax.i32(i32 %m)
  %wave.get.lane.count.4 = call i32 @llvm.dx.wave.get.lane.count()
  %wave.getlaneindex.5 = call i32 @llvm.dx.wave.getlaneindex()
  %wave.any.6.0 = call i1 @llvm.dx.wave.any(i1 %is.last)
  %wave.any.6 = zext i1 %wave.any.6.0 to i32
  %wave.all.7.0 = call i1 @llvm.dx.wave.all(i1 %is.last)
  %wave.all.7 = zext i1 %wave.all.7.0 to i32
  %ddy.fine.8.0 = call float @llvm.dx.ddy.fine.f32(float %f)
  %ddy.fine.8 = fptosi float %ddy.fine.8.0 to i32
  %dot2add.9.0 = call float @llvm.dx.dot2add(float %f, half %h, half %h, half 2.0, half 3.0)
  %dot2add.9 = fptosi float %dot2add.9.0 to i32
  %splitdouble.10.0 = call { i32, i32 } @llvm.dx.splitdouble.i32(double %d)
  %splitdouble.10 = extractvalue { i32, i32 } %splitdouble.10.0, 1
  %umul.11.0 = call { i32, i32 } @llvm.dx.umul.i32(i32 %n, i32 -1)
  %umul.11 = extractvalue { i32, i32 } %umul.11.0, 0
  call void @llvm.dx.all.memory.barrier()
  call void @llvm.dx.all.memory.barrier.with.group.sync()
  call void @llvm.dx.device.memory.barrier()
  call void @llvm.dx.device.memory.barrier.with.group.sync()
  call void @llvm.dx.group.memory.barrier()
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  br i1 %is.last, label %report, label %done

report:
  %to.wave.product.0 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %wave.product.0, ptr %to.wave.product.0
  %to.wave.uproduct.1 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %wave.uproduct.1, ptr %to.wave.uproduct.1
  %to.wave.reduce.umin.2 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 2)
  store i32 %wave.reduce.umin.2, ptr %to.wave.reduce.umin.2
  %to.wave.reduce.umax.3 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 3)
  store i32 %wave.reduce.umax.3, ptr %to.wave.reduce.umax.3
  %to.wave.get.lane.count.4 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 4)
  store i32 %wave.get.lane.count.4, ptr %to.wave.get.lane.count.4
  %to.wave.getlaneindex.5 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 5)
  store i32 %wave.getlaneindex.5, ptr %to.wave.getlaneindex.5
  %to.wave.any.6 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 6)
  store i32 %wave.any.6, ptr %to.wave.any.6
  %to.wave.all.7 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 7)
  store i32 %wave.all.7, ptr %to.wave.all.7
  %to.ddy.fine.8 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 8)
  store i32 %ddy.fine.8, ptr %to.ddy.fine.8
  %to.dot2add.9 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 9)
  store i32 %dot2add.9, ptr %to.dot2add.9
  %to.splitdouble.10 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 10)
  store i32 %splitdouble.10, ptr %to.splitdouble.10
  %to.umul.11 = call ptr @llvm.dx.resource.getpointer.tw_(target("dx.RawBuffer", i32, 1, 0) %out, i32 11)
  store i32 %umul.11, ptr %to.umul.11
  br label %done

done:
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 8}
!llvm.module.flags = !{!1}
!1 = !{i32 1, !"dx.nativelowprec", i32 1}
