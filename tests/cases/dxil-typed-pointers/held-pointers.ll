; A pointer inside a handle's type gets a pointee too, and an address inside a constant is cast to its field's type.
; RUN: opt --passes dxil-typed-pointers %s | grep global
target triple = "dxil-pc-shadermodel6.6-library"

@number = global float 0.0
@record = global { i32, ptr } { i32 1, ptr @number }
@handle = global target("dx.RawBuffer", ptr, 0, 0) poison
