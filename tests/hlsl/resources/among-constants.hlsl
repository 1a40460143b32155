// dxc -T cs_6_0
// pipeline: { "resources": [
// pipeline: { "name": "b0", "register": "b0", "format": "i32", "values": [7] },
// pipeline: { "name": "t0", "register": "t0", "format": "i32", "values": [10] },
// pipeline: { "name": "t1", "register": "t1", "format": "i32", "values": [11] },
// pipeline: { "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

struct Material { Buffer<int> layers[2]; int bias; };
ConstantBuffer<Material> material;
int layer(Material from, uint index) { return from.layers[index][0] + from.bias; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    put(material.layers[0][0]); // expect Out: 10
    put(layer(material, 1)); // expect Out: 18
    put(material.layers[zero + 1][0]); // expect Out: 11
}
