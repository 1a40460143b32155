; Fields split, a local that another local points at follows, and a branch gets a phi.
; RUN: opt --passes sroa %s

define float @f(i1 %c, <2 x float> %v) {
entry:
  %s = alloca { i32, <2 x float> }
  %this = alloca ptr
  store ptr %s, ptr %this
  %p = load ptr, ptr %this
  %field = getelementptr { i32, <2 x float> }, ptr %p, i32 0, i32 1
  store <2 x float> %v, ptr %field
  %y = getelementptr i8, ptr %s, i32 12
  br i1 %c, label %then, label %end

then:
  store float 1.0, ptr %y
  br label %end

end:
  %r = load float, ptr %y
  ret float %r
}
