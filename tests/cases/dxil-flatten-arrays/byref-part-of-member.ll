; RUN: not compile %s -o -
target triple = "dxil-pc-shadermodel6.3-library"

%struct.Payload = type { float, [3 x { i32, <2 x float> }] }

define i16 @low_half(ptr byref(%struct.Payload) %payload) {
  %low = load i16, ptr %payload
  ret i16 %low
}
