// dxc -T ps_6_0
float pick(bool b) {
  if (b) {
    return 1;
  return 2;
}

float4 main() : SV_Target { // error: a `}` may be missing above
  return pick(true);
}
