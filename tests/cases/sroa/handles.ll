; Handles leave a struct whose numbers stay, past the loop that clang writes to construct them.
; RUN: opt --passes sroa,dce %s

%S = type { [2 x target("dx.RawBuffer", float, 1, 0)], [8 x float] }

define target("dx.RawBuffer", float, 1, 0) @f(target("dx.RawBuffer", float, 1, 0) %a, target("dx.RawBuffer", float, 1, 0) %b, i32 %i) {
entry:
  %s = alloca %S
  %end = getelementptr target("dx.RawBuffer", float, 1, 0), ptr %s, i32 2
  br label %construct

construct:
  %at = phi ptr [ %s, %entry ], [ %next, %construct ]
  store target("dx.RawBuffer", float, 1, 0) poison, ptr %at
  %next = getelementptr target("dx.RawBuffer", float, 1, 0), ptr %at, i32 1
  %done = icmp eq ptr %next, %end
  br i1 %done, label %use, label %construct

use:
  store target("dx.RawBuffer", float, 1, 0) %a, ptr %s
  %second = getelementptr i8, ptr %s, i32 4
  store target("dx.RawBuffer", float, 1, 0) %b, ptr %second
  %number = getelementptr %S, ptr %s, i32 0, i32 1, i32 %i
  store float 1.0, ptr %number
  %picked = getelementptr [4 x i8], ptr %s, i32 %i
  %r = load target("dx.RawBuffer", float, 1, 0), ptr %picked
  ret target("dx.RawBuffer", float, 1, 0) %r
}
