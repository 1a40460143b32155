; A global moves unless it is large, constant, or in reach of a function that is no entry.
; RUN: opt --passes dxil-localize-globals %s

@small = internal global [2 x i32] [i32 1, i32 2]
@pointer = internal constant ptr @small
@large = internal global [100 x i32] zeroinitializer
@table = internal constant i32 3
@shared = internal global i32 0

define void @main() "hlsl.shader"="compute" {
  %a = load i32, ptr getelementptr (i32, ptr @small, i32 1)
  %p = load ptr, ptr @pointer
  %b = load i32, ptr @large
  %c = load i32, ptr @table
  store i32 %a, ptr @shared
  ret void
}

define i32 @exported() {
  %r = load i32, ptr @shared
  ret i32 %r
}
