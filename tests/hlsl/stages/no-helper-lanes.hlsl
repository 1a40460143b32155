// dxc -T vs_6_6
// lacks: isHelperLane
float4 main() : SV_Position { return IsHelperLane(); }
