// dxc -T lib_6_3
struct Point { float4 position : SV_Position; };
struct Factors { float edges[2] : SV_TessFactor; };
Factors factors() { return (Factors)1; }
#define HULL [domain("isoline")] [partitioning("integer")] [outputtopology("line")] \
  [outputcontrolpoints(2)] [patchconstantfunc("factors")]
[shader("hull")] HULL Point one(InputPatch<Point, 2> points) { return points[0]; }
HULL Point two(InputPatch<Point, 2> points) { return points[1]; }
[shader("pixel")] float4 paint(Point input) : SV_Target { return input.position; }
// has: define void @one()
// has: define void @two()
// has: define void @paint()
// has: define void @"\01?factors@@YA?AUFactors@@XZ"()
// lacks: Factors@@XZ.
