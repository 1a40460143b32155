// DXC: -T gs_6_0 -E strip
// DXC: -T gs_6_0 -E streams
// DXC: -T gs_6_1 -E streams -DVIEW

struct Corner { float4 position : SV_Position; float2 place : TEXCOORD0; float2 other : TEXCOORD1; };
struct Wide { float4 rows[10] : ROW; };
struct Small { uint id : ID; };

[maxvertexcount(100)] [instance(3)]
void strip(triangleadj Corner corners[6], uint copy : SV_GSInstanceID, inout TriangleStream<Corner> output) {
  output.Append(corners[copy]);
  output.RestartStrip();
}

[maxvertexcount(4)]
void streams(line Corner corners[2], uint primitive : SV_PrimitiveID,
#ifdef VIEW
             uint view : SV_ViewID,
#endif
             inout PointStream<Corner> first, inout PointStream<Wide> second, inout PointStream<Small> third) {
#ifndef VIEW
  uint view = 1;
#endif
  Wide wide = (Wide)0;
  wide.rows[9] = corners[1].place.xyxy * view;
  Small small = {primitive + view};
  first.Append(corners[0]);
  second.Append(wide);
  third.Append(small);
}
