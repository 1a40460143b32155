// dxc -T ps_6_0
float main(float p : P) : SV_Target {
    return EvaluateAttributeCentroid(p + 1); // error: only an input
}
