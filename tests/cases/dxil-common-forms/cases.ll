; The default leads to a block that the entry reaches too, so it gets a block of its own. `%join` needs none.
; RUN: opt --passes dxil-common-forms %s
define i32 @jumps_out(i1 %c, i32 %x) {
entry:
  br i1 %c, label %choose, label %end
choose:
  switch i32 %x, label %end [ i32 1, label %one  i32 2, label %join ]
one:
  br label %join
join:
  br label %end
end:
  %result = phi i32 [ 0, %entry ], [ 1, %choose ], [ 2, %join ]
  ret i32 %result
}
