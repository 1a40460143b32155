; RUN: compile %s -S -o - | grep Payload load store bitcast import
target triple = "dxil-pc-shadermodel6.3-library"

%struct.Payload = type { float, [3 x { i32, <2 x float> }] }

; The payload keeps its type, whichever way its members are addressed.
define void @update(ptr byref(%struct.Payload) %payload, i32 %i) {
  %bits = load i32, ptr %payload
  %item = getelementptr %struct.Payload, ptr %payload, i32 0, i32 1, i32 %i
  store i32 %bits, ptr %item
  %pair = getelementptr i8, ptr %item, i32 8
  call void @import(ptr %pair)
  ret void
}

declare void @import(ptr byref(<2 x float>))
