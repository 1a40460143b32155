// dxc -T ps_6_8
Texture2D<float> Depth;
Texture2D<uint64_t> Raw;
RWTexture2DMS<unorm float> Samples;
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> Feedback;
RaytracingAccelerationStructure Scene;
SamplerState Plain;
SamplerComparisonState Compare;

float main(float2 p : P) : SV_Target {
    Samples.sample[3][uint2(p)] = 1; // has: i8 15, i32 3)
    Feedback.WriteSamplerFeedbackLevel(Depth, Plain, p, 5); // has: float undef, float 5.000000e+00)
    float sum = Depth.SampleCmpBias(Compare, p, 2, 4); // has: float 2.000000e+00, float 4.000000e+00, float undef)
    sum += float(Raw.GatherRaw(Plain, p).w); // has: textureGatherRaw.i64
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query = RayQuery<RAY_FLAG_FORCE_OPAQUE>(); // has: allocateRayQuery(i32 178, i32 1)
    query.TraceRayInline(Scene, 0, 255, (RayDesc)0);
    return sum + query.Proceed(); // has: rayQuery_Proceed
}
