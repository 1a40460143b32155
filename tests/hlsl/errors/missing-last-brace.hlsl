// dxc -T ps_6_0
float4 main() : SV_Target { // error: this `{` is never closed
  return 1;
