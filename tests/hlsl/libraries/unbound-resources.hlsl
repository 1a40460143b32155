// dxc -T lib_6_3
Buffer<float> first;
Buffer<float> second;
Buffer<float> spaced : register(space2);
Buffer<float> many[] : register(t4);
export float sum() { return first[0] + second[0] + spaced[0] + many[3][0]; }
// has: !"first", i32 -1, i32 -1, i32 1
// has: !"second", i32 -1, i32 -1, i32 1
// has: !"spaced", i32 2, i32 -1, i32 1
// has: !"many", i32 0, i32 4, i32 -1
