// dxc -T ps_6_0
[numthreads(1, 1, 1)] // error: a pixel shader cannot have the attribute `[numthreads]`
float4 main() : SV_Target { return 1; }
