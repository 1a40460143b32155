// dxc -T lib_6_3 -auto-binding-space 5
Buffer<float> first;
Buffer<float> second;
float scale;
export float sum() { return first[0] + second[0] * scale; }
// has: !"first", i32 5, i32 0, i32 1
// has: !"second", i32 5, i32 1, i32 1
// has: !"$Globals", i32 0, i32 0, i32 1
