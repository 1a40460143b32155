// dxc -T ps_6_0
float4 main(float a : A) : SV_Target {
  if (a > 0)
    a = 1;
  }
  return a; // error: a `}` above may be one too many
}
