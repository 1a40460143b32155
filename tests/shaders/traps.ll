; Each thread writes 1, checks its number in a function, and writes 2. Threads 1 to 3 trap there, each in its own way.
; The destructor adds 10, which a thread that has trapped does not get to.
target triple = "dxil-pc-shadermodel6.0-compute"

@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @finish, ptr null }]

define internal ptr @own() {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %id)
  ret ptr %at
}

define internal void @finish() {
  %at = call ptr @own()
  %old = load i32, ptr %at
  %new = add i32 %old, 10
  store i32 %new, ptr %at
  ret void
}

define internal void @check(i32 %id) {
  switch i32 %id, label %end [ i32 1, label %plain  i32 2, label %debug  i32 3, label %sanitizer ]
plain:
  call void @llvm.trap()
  unreachable
debug:
  call void @llvm.debugtrap()
  br label %end
sanitizer:
  call void @llvm.ubsantrap(i8 7)
  unreachable
end:
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="5,1,1" {
  %at = call ptr @own()
  store i32 1, ptr %at
  %id = call i32 @llvm.dx.thread.id(i32 0)
  call void @check(i32 %id)
  store i32 2, ptr %at
  ret void
}
