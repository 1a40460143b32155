; uint sum = 0;
; [unroll(4)] for (uint i = 0; i != id + 1; i++)
;   sum += Values[i];
; [branch] if (sum > 0) Values[id + 8] = sum;

target triple = "dxilv1.0-unknown-shadermodel6.0-compute"

@name = private constant [7 x i8] c"Values\00"

define void @main() #0 {
entry:
  %values = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %values, i32 %i)
  %value = load i32, ptr %from
  %sum = add i32 %before, %value, !my.note !1
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %id
  br i1 %done, label %check, label %loop, !llvm.loop !2

check:
  %any = icmp ne i32 %sum, 0
  br i1 %any, label %write, label %end, !prof !5, !hlsl.controlflow.hint !6

write:
  %index = add i32 %id, 8
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %values, i32 %index)
  store i32 %sum, ptr %to
  br label %end

end:
  ret void
}

declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)
declare ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0), i32)
declare i32 @llvm.dx.thread.id(i32)

attributes #0 = { mustprogress nofree nounwind "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" "no-trapping-math"="true" }

!my.notes = !{!1}
!llvm.ident = !{!0}

!0 = !{!"the dxil-prep playground"}
!1 = !{!"a note from the front end"}
!2 = distinct !{!2, !3, !4}
!3 = !{!"llvm.loop.mustprogress"}
!4 = !{!"llvm.loop.unroll.count", i32 4}
!5 = !{!"branch_weights", i32 99, i32 1}
!6 = !{!"hlsl.controlflow.hint", i32 1}
