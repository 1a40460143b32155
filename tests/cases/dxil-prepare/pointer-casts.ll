; RUN: opt --passes dxil-prepare %s
@table = internal global [2 x [4 x float]] zeroinitializer

define i64 @uses_disagree(ptr %p) {
  store i32 0, ptr %p, align 4
  %v = load volatile i64, ptr %p, align 8
  ret i64 %v
}

define i64 @uses_agree(ptr %p) {
  store i64 0, ptr %p, align 8
  %next = getelementptr i64, ptr %p, i32 1
  %v = load i64, ptr %next, align 8
  ret i64 %v
}

define void @only_the_last_two_need_a_cast(i32 %i) {
  %local = alloca { i32, float }, align 4
  %first = load float, ptr @table, align 4
  %later = load float, ptr getelementptr ([2 x [4 x float]], ptr @table, i32 0, i32 1), align 4
  %field = getelementptr { i32, float }, ptr %local, i32 0, i32 1
  store float %first, ptr %field, align 4
  store i32 %i, ptr %field, align 4
  %byte = getelementptr i8, ptr @table, i32 %i
  ret void
}
