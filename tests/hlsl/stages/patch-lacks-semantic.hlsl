// dxc -T hs_6_0
struct Point { float4 position : SV_Position; };
struct Other { float2 uv : UV; }; // error: which the hull shader's control points lack
struct Factors { float edges[2] : SV_TessFactor; };
Factors factors(InputPatch<Other, 2> points) { return (Factors)1; }
[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("factors")]
Point main(InputPatch<Point, 2> points) { return points[0]; }
