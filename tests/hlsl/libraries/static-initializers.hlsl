// dxc -T lib_6_3
float scale;
RWBuffer<float> output;
static float doubled = scale * 2;
static RWBuffer<float> target = output;
export float read() { return doubled; }
[shader("raygeneration")] void start() { target[0] = read(); }
// has: @llvm.global_ctors
// has: @doubled = internal global float
