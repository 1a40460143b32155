// DXC: -T ms_6_5 -E mesh
// DXC: -T as_6_5 -E amplification
// DXC: -T cs_6_0 -E compute
// DXC: -T cs_6_0 -E compute -Od
// DXC: -T cs_6_6 -E compute -DWAVES=WaveSize(32)
// DXC: -T cs_6_8 -E compute -DWAVES=WaveSize(16,64,32)
// DXC: -T lib_6_5
// DXC: -T lib_6_8 -DWAVES=WaveSize(8,16)

struct Payload { float4 offsets[3]; uint count; };
struct Vertex { float4 position : SV_Position; float2 place : TEXCOORD; };
struct Primitive { uint id : SV_PrimitiveID; bool culled : SV_CullPrimitive; float3 normal : NORMAL; };

groupshared Payload shared_payload;
groupshared min16float halves[5];
groupshared uint total;
static const min16float weights[3] = {0.25, 0.5, 4};
static const double wide[2] = {1.5, -2};

RWStructuredBuffer<uint2> pairs : register(u2, space1);
globallycoherent RWByteAddressBuffer bytes;
ByteAddressBuffer sources[2];
StructuredBuffer<float> scales;

[shader("mesh")] [numthreads(4, 2, 1)] [outputtopology("triangle")]
void mesh(uint index : SV_GroupIndex, uint view : SV_ViewID, in payload Payload given, out vertices Vertex corners[200],
          out primitives Primitive faces[7], out indices uint3 triangles[7]) {
  SetMeshOutputCounts(given.count, 7);
  halves[index] = weights[given.count];
  corners[index].position = given.offsets[view];
  corners[index].place = halves[given.count];
  // Not the view id: DXC would leave that out of the tables of dependencies, and `compile` puts it in.
  faces[index].id = index;
  faces[index].culled = index > 3;
  faces[index].normal = 1;
  triangles[index] = index;
}

[shader("amplification")] [numthreads(1, 3, 5)]
void amplification(uint index : SV_GroupIndex) {
  shared_payload.count = index;
  DispatchMesh(1, 2, 3, shared_payload);
}

#ifdef WAVES
[WAVES]
#endif
[shader("compute")] [numthreads(8, 4, 2)]
void compute(uint index : SV_GroupIndex) {
  uint before, local[4] = {1, index, 3, 4};
  InterlockedAdd(total, index, before);
  InterlockedCompareExchange(total, 3, before, before);
  GroupMemoryBarrierWithGroupSync();
  [loop] for (uint i = 0; i < before; i++) {
    [branch] switch (local[i & 3]) {
      case 1: local[index & 3] = sources[1].Load(4); break;
      case 0xfffffff0: local[0] += uint(wide[i & 1] * scales[i]); break;
    }
  }
  precise float exact = scales[0] * index + 1;
  pairs[pairs.IncrementCounter()] = uint2(local[before & 3], WaveActiveSum(exact));
#if __SHADER_TARGET_MINOR >= 6
  uint64_t old;
  bytes.InterlockedAdd64(8, 0x8000000000000000ull, old);
#endif
}
