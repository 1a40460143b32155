// dxc -T vs_6_0
float4 main(int id : SV_VertexID) : SV_Position { return id; } // error: cannot be a signed integer
