// dxc -T ps_6_0
float2 main(float4 p : P) : SV_Target {
    float product = p.x * p.y; // has: fmul float
    if (p.z - 1 > p.w) // has: fcmp ogt
        product = sqrt(product); // has: !dx.precise
    precise float kept = product % p.w; // has: frem float
    return float2(kept, p.z / p.w); // has: fdiv fast float
}
