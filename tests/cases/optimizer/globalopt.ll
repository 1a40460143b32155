; RUN: opt --passes globalopt %s
@unwritten = internal global [2 x i32] [i32 1, i32 2]
@unread = internal global [2 x i32] zeroinitializer
@escaping = internal global i32 0
declare void @use(ptr)

define i32 @f(i32 %i) {
  %from = getelementptr i32, ptr @unwritten, i32 %i
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr @unread, i32 %i
  store i32 %x, ptr %to
  store i32 %x, ptr @escaping
  call void @use(ptr @escaping)
  ret i32 %x
}
