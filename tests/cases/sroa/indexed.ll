; A few places become selects. Many places, or an address that escapes, keep the local in memory.
; RUN: opt --passes sroa %s

@table = internal constant [2 x i16] [i16 1, i16 2]

define i32 @few(i32 %i, i32 %x) {
  %a = alloca [2 x i32]
  %word = load i32, ptr @table
  store i32 %word, ptr %a
  %second = getelementptr i32, ptr %a, i32 1
  store i32 %x, ptr %second
  %at = getelementptr i32, ptr %a, i32 %i
  %r = load i32, ptr %at
  ret i32 %r
}

define i32 @many(i32 %i) {
  %a = alloca [5 x i32]
  %at = getelementptr i32, ptr %a, i32 %i
  %r = load i32, ptr %at
  ret i32 %r
}

define void @escapes() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @g(ptr %a)
  ret void
}

declare void @g(ptr)
