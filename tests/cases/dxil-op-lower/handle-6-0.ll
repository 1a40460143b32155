; Up to 6.1 a raw store is `bufferStore`, and up to 6.5 a handle is named by its id.
; The mark on the index survives arithmetic, and the first register is added.
; RUN: opt --passes dxil-op-lower %s

target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() #0 {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)
  %index = add i32 %marked, 1
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tw_(i32 0, i32 2, i32 0, i32 %index, ptr null)
  call void @llvm.dx.resource.store.rawbuffer.i32(target("dx.RawBuffer", i32, 1, 0) %h, i32 0, i32 0, i32 %id)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
