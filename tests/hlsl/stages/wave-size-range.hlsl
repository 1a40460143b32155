// dxc -T cs_6_8
[WaveSize(8, 16, 32)] // error: must lie between
[numthreads(1, 1, 1)] void main() {}
