// dxc -T ps_6_0
float4 main(uint inner : SV_InnerCoverage,
            uint outer : SV_Coverage) : SV_Target { // error: cannot take both
  return inner + outer;
}
