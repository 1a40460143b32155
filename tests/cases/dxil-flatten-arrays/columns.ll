; Each type gets an array, padding takes no room, and a byte offset made by a shift is the index again.
; RUN: opt --passes dxil-flatten-arrays,dce %s

@items = addrspace(3) global [8 x { float, float, i64, [8 x i8] }] undef
@plain = internal constant [2 x [3 x i8]] [[3 x i8] c"abc", [3 x i8] c"def"]
@flat = external addrspace(3) global [16 x float]

define void @f(i32 %i, i64 %j) {
  %x = getelementptr [24 x i8], ptr addrspace(3) @items, i32 %i
  %y = getelementptr i8, ptr addrspace(3) %x, i32 4
  %count = getelementptr i8, ptr addrspace(3) %x, i32 8
  %bytes = shl nuw i32 %i, 2
  %source = getelementptr i8, ptr addrspace(3) @flat, i32 %bytes
  %value = load float, ptr addrspace(3) %source
  store float %value, ptr addrspace(3) %x
  store float %value, ptr addrspace(3) %y
  %at = getelementptr [3 x i8], ptr @plain, i32 %i, i64 %j
  %letter = load i8, ptr %at
  %wide = zext i8 %letter to i64
  store i64 %wide, ptr addrspace(3) %count
  ret void
}
