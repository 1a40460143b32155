// dxc -T cs_6_7
// pipeline: { "resources": [
// pipeline: { "name": "t0", "register": "t0", "format": "f32", "channels": 1, "width": 2, "height": 2, "values": [1, 2, 3, 4] },
// pipeline: { "name": "s0", "register": "s0", "filter": "linear", "address": "clamp" },
// pipeline: { "name": "Out", "register": "u0", "format": "f32", "size": 256 }] }
RWStructuredBuffer<float> Out : register(u0);
static uint count;
void put(float value) { Out[count++] = value; }

Texture2D<float> Picture : register(t0);
SamplerState Smooth : register(s0);

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    uint status;
    put(Picture[uint2(1, 0)]); // expect Out: 2
    put(Picture.Load(int3(0, 0, 0), int2(0, 1), status)); // expect Out: 3
    put(CheckAccessFullyMapped(status)); // expect Out: 1
    put(Picture.SampleLevel(Smooth, 0.5, 0)); // expect Out: 2.5
    put(dot(Picture.Gather(Smooth, 0.5), float4(1000, 100, 10, 1))); // expect Out: 3421
    float width, height, levels;
    Picture.GetDimensions(0, width, height, levels);
    put(width * 10 + levels); // expect Out: 21
}
