// dxc -T as_6_5
struct Payload { uint count; double sum; };
[numthreads(1, 1, 1)] void main(uint id : SV_GroupID) {
  Payload payload = (Payload)0;
  payload.count = id;
  DispatchMesh(1, 1, 1, payload);
}
// has: @dx.op.dispatchMesh.struct.Payload
// has: , i32 16}
