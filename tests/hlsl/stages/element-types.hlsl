// dxc -T ps_6_0
enum Kind { Rock };
float4 main(snorm float weight : WEIGHT, Kind kind : KIND) : SV_Target { return weight + (int)kind; }
// has: !"WEIGHT", i8 13, i8 0
// has: !"KIND", i8 5, i8 0
