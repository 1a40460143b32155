// DXC: -T hs_6_0 -E hull -DDOMAIN="tri" -DEDGES=3 -DINSIDE=1 -DTOPOLOGY="triangle_ccw"
// DXC: -T hs_6_1 -E hull -DDOMAIN="quad" -DEDGES=4 -DINSIDE=2 -DTOPOLOGY="triangle_cw" -DVIEW
// DXC: -T hs_6_0 -E hull -DDOMAIN="isoline" -DEDGES=2 -DTOPOLOGY="line"
// DXC: -T ds_6_0 -E domain -DDOMAIN="isoline" -DEDGES=2 -DTOPOLOGY="line"
// DXC: -T ds_6_1 -E domain -DDOMAIN="quad" -DEDGES=4 -DINSIDE=2 -DTOPOLOGY="point" -DVIEW
// DXC: -T lib_6_3 -DDOMAIN="quad" -DEDGES=4 -DINSIDE=2 -DTOPOLOGY="point"

#ifdef VIEW
#define VIEW_PARAMETER , uint view : SV_ViewID
#else
#define VIEW_PARAMETER
static const uint view = 2;
#endif

struct Point { float4 position : SV_Position; float3 normal : NORMAL; float4 spare[8] : SPARE; };

struct Patch {
  float edges[EDGES] : SV_TessFactor;
#ifdef INSIDE
  float inside[INSIDE] : SV_InsideTessFactor;
#endif
  float3 centre : CENTRE;
  float4 spare[6] : SPARE;
};

Patch constants(InputPatch<Point, 4> points, uint id : SV_PrimitiveID VIEW_PARAMETER) {
  Patch patch = (Patch)id;
  patch.edges[1] = points[1].normal.y;
  patch.centre = points[2].spare[7].xyz * view;
  return patch;
}

[shader("hull")] [domain(DOMAIN)] [partitioning("fractional_odd")] [outputtopology(TOPOLOGY)]
[outputcontrolpoints(3)] [patchconstantfunc("constants")] [maxtessfactor(16)]
Point hull(InputPatch<Point, 4> points, uint index : SV_OutputControlPointID VIEW_PARAMETER) {
  Point result = points[index];
  result.normal *= view;
  return result;
}

[shader("domain")] [domain(DOMAIN)]
Point domain(Patch patch, float2 place : SV_DomainLocation, const OutputPatch<Point, 3> points VIEW_PARAMETER) {
  Point result = points[1];
  result.position.xy += place * patch.edges[1] * view;
  result.spare[7] = patch.spare[5];
  return result;
}
