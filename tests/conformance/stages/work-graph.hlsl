// DXC: -T lib_6_8 -enable-16bit-types

struct Job { float4 color; uint16_t2 unused; uint2 grid : SV_DispatchGrid; };
struct Item { uint value; };
struct [NodeTrackRWInputSharing] Shared { uint64_t total; };

groupshared uint sums[10];
groupshared float scale;
RWStructuredBuffer<uint> results;

[noinline] export uint summed(uint index) { return sums[index]; }

[shader("node")] [NodeLaunch("broadcasting")] [NodeMaxDispatchGrid(8, 4, 1)] [numthreads(4, 1, 1)] [NodeIsProgramEntry]
[NodeID("start", 2)] [NodeLocalRootArgumentsTableIndex(5)] [WaveSize(16, 32)]
void first(DispatchNodeInputRecord<Job> job, uint index : SV_GroupIndex,
           [MaxRecords(6)] [NodeID("gather")] NodeOutput<Item> items,
           [MaxRecordsSharedWith(items)] [NodeArraySize(3)] [AllowSparseNodes] NodeOutputArray<Job> jobs,
           [MaxRecords(1)] [UnboundedSparseNodes] EmptyNodeOutputArray signals) {
  scale = job.Get().color.x;
  Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);
  ThreadNodeOutputRecords<Item> record = items.GetThreadNodeOutputRecords(1);
  record.Get().value = summed(index) * scale;
  record.OutputComplete();
  signals[1].GroupIncrementOutputCount(1);
}

[shader("node")] [NodeLaunch("coalescing")] [numthreads(4, 1, 1)]
void gather([MaxRecords(16)] GroupNodeInputRecords<Item> items) { results[0] = items.Count(); }

[shader("node")] [NodeLaunch("coalescing")] [numthreads(4, 1, 1)] [NodeShareInputOf("gather")]
void watch([MaxRecords(16)] GroupNodeInputRecords<Item> items) { sums[items[0].value] = 1; }

[shader("node")] [NodeLaunch("thread")] [NodeMaxRecursionDepth(3)]
void again(RWThreadNodeInputRecord<Item> item, [MaxRecords(1)] NodeOutput<Item> again) { results[1] = GetRemainingRecursionLevels(); }

[shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(2, 2, 2)] [numthreads(1, 1, 1)]
void finish(globallycoherent RWDispatchNodeInputRecord<Shared> record) { results[2] = record.FinishedCrossGroupSharing(); }

[shader("node")] [NodeLaunch("coalescing")] [numthreads(1, 1, 1)]
void idle([MaxRecords(2)] EmptyNodeInput nothing) {}
