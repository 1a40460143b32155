// dxc -T cs_6_0
// The field is false wherever it has a value, so nothing reads `Rare`.
// lacks: Rare
// has: Common
struct Hit {
    uint distance;
    bool isRare;
};
StructuredBuffer<uint> Common;
StructuredBuffer<uint> Rare;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    Hit best;
    best.distance = 100;
    for (uint i = 0; i < Common[0]; i++) {
        [branch] if (Common[i] < best.distance) {
            best.distance = Common[i];
            best.isRare = false;
        }
    }
    if (best.distance < 100)
        Out[0] = best.isRare ? Rare[0] : best.distance;
}
