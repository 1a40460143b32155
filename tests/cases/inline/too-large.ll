; Eight calls at each of eight levels outgrow the budget.
; RUN: not opt --passes inline --max-instructions 1000 %s
target triple = "dxil-pc-shadermodel6.2-compute"

define internal void @f0() { ret void }
define internal void @f1() {
  call void @f0()  call void @f0()  call void @f0()  call void @f0()
  call void @f0()  call void @f0()  call void @f0()  call void @f0()
  ret void
}
define internal void @f2() {
  call void @f1()  call void @f1()  call void @f1()  call void @f1()
  call void @f1()  call void @f1()  call void @f1()  call void @f1()
  ret void
}
define internal void @f3() {
  call void @f2()  call void @f2()  call void @f2()  call void @f2()
  call void @f2()  call void @f2()  call void @f2()  call void @f2()
  ret void
}
define internal void @f4() {
  call void @f3()  call void @f3()  call void @f3()  call void @f3()
  call void @f3()  call void @f3()  call void @f3()  call void @f3()
  ret void
}
define internal void @f5() {
  call void @f4()  call void @f4()  call void @f4()  call void @f4()
  call void @f4()  call void @f4()  call void @f4()  call void @f4()
  ret void
}
define internal void @f6() {
  call void @f5()  call void @f5()  call void @f5()  call void @f5()
  call void @f5()  call void @f5()  call void @f5()  call void @f5()
  ret void
}
define internal void @f7() {
  call void @f6()  call void @f6()  call void @f6()  call void @f6()
  call void @f6()  call void @f6()  call void @f6()  call void @f6()
  ret void
}
define internal void @f8() {
  call void @f7()  call void @f7()  call void @f7()  call void @f7()
  call void @f7()  call void @f7()  call void @f7()  call void @f7()
  ret void
}
define void @exported() {
  call void @f8()
  ret void
}
