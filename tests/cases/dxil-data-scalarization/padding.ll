; Vectors become arrays of the same size. Vectors of bits stay.
; RUN: opt --passes dxil-data-scalarization %s

@table = internal constant [2 x <3 x i32>] [<3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> zeroinitializer]

define void @f() {
  %v = alloca <2 x float>
  %bits = alloca <8 x i1>
  ret void
}
