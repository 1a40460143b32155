#define THREADS 8

RWStructuredBuffer<uint> Numbers : register(u0);

groupshared uint Sums[THREADS];

[numthreads(THREADS, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  uint sum = Numbers[thread];
  [unroll]
  for (uint reach = 1; reach < THREADS; reach *= 2) {
    Sums[thread] = sum;
    GroupMemoryBarrierWithGroupSync();
    if (thread >= reach) {
      sum += Sums[thread - reach];
    }
    GroupMemoryBarrierWithGroupSync();
  }
  Numbers[thread] = sum;
}
