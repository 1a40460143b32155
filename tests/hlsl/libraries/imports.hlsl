// dxc -T lib_6_3
class Curve { float bias; float at(float t); static int count(); };
template <typename T> T twice(T x);
void fill(out float3 points[2], inout float grid[2][3]);

export float run(Curve curve, uint i) {
  float3 points[2];
  float grid[2][3] = {1, 2, 3, 4, 5, 6};
  fill(points, grid);
  return curve.at(points[i].y) + Curve::count() + twice(grid[i][1]);
}
// has: declare float @"\01?at@Curve@@QAAMM@Z"(%class.Curve*, float)
// has: declare i32 @"\01?count@Curve@@SAHXZ"()
// has: declare float @"\01??$twice@M@@YAMM@Z"(float)
// has: ([2 x <3 x float>]*, [2 x [3 x float]]*)
