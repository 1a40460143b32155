// dxc -T ps_6_0
float main(float p : P) : SV_Target {
    clip(p);
    return ddx(float(IsHelperLane())); // has: @dx.op.coverage
    // lacks: isHelperLane
}
