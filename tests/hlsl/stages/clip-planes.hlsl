// dxc -T vs_6_0
float4 near, far;
[clipplanes(near, far)] float4 main(float4 position : POSITION) : SV_Position { return position; }
// has: @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0,
// has: @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 0,
// has: @dx.op.dot4.f32
