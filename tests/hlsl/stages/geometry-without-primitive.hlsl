// dxc -T gs_6_0
struct Point { float a : A; };
[maxvertexcount(1)]
void main(inout PointStream<Point> points) { points.Append((Point)1); } // warning: takes no primitive
