// dxc -T ps_6_1
float main(float2 p : P, nointerpolation float flat : F) : SV_Target {
    float sum = EvaluateAttributeCentroid(p.y); // has: evalCentroid.f32(i32 89, i32 0, i32 0, i8 1)
    sum += EvaluateAttributeAtSample(p, 3).x; // has: (i32 88, i32 0, i32 0, i8 0, i32 3)
    return sum + GetAttributeAtVertex(flat, 2); // has: (i32 137, i32 1, i32 0, i8 0, i8 2)
    // lacks: loadInput
}
