; A short text may not ask for endless initial values.
; RUN: not opt --passes dxil-flatten-arrays %s
target triple = "dxil-pc-shadermodel6.6-library"

@a = internal constant { i32, [1000000 x i32] } { i32 1, [1000000 x i32] zeroinitializer }
@b = internal constant { i32, [1000000 x i32] } { i32 1, [1000000 x i32] zeroinitializer }
@c = internal constant { i32, [1000000 x i32] } { i32 1, [1000000 x i32] zeroinitializer }

define i32 @read(i32 %i) {
  %pa = getelementptr i32, ptr @a, i32 %i
  %j = load i32, ptr %pa
  %pb = getelementptr i32, ptr @b, i32 %j
  %k = load i32, ptr %pb
  %pc = getelementptr i32, ptr @c, i32 %k
  %l = load i32, ptr %pc
  ret i32 %l
}
