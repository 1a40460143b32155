// dxc -T ps_6_0
BlendState opaque { BlendEnable[0] = FALSE; }; // warning: is for effect files
float4 main() : SV_Target { return 1; }
