; An export could only return, and its caller would go on. A trap that is never reached does no harm.
; RUN: not compile %s -o -
target triple = "dxil-pc-shadermodel6.3-library"

define void @harmless() {
  br i1 false, label %stop, label %end
stop:
  call void @llvm.trap()
  unreachable
end:
  ret void
}

define i32 @checked(i32 %index) {
  %is.inside = icmp ult i32 %index, 4
  br i1 %is.inside, label %end, label %stop
stop:
  call void @llvm.trap()
  unreachable
end:
  ret i32 %index
}
