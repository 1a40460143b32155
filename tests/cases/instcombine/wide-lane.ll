; A column that is taken as one wide integer becomes a shuffle of lanes 4 to 7.
; RUN: opt --passes instcombine,dce %s
target triple = "dxil-pc-shadermodel6.2-compute"

define <4 x i32> @column(<8 x float> %matrix) {
  %columns = bitcast <8 x float> %matrix to <2 x i128>
  %wide = extractelement <2 x i128> %columns, i64 1
  %column = bitcast i128 %wide to <4 x i32>
  ret <4 x i32> %column
}
