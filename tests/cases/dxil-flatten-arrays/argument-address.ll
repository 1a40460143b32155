; Two arguments may point at the same variable, so no address can be made up for one.
; RUN: not opt --passes dxil-flatten-arrays %s

define i32 @f(ptr %p) {
  %address = ptrtoint ptr %p to i32
  ret i32 %address
}
