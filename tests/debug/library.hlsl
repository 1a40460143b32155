RWStructuredBuffer<float> Out : register(u0);

export void twice(float x) {
  Out[0] = x * 2;
}

[shader("raygeneration")]
void rays() {
  twice(3);
}

// RUN: -T lib_6_3 --validator-version 1.5
// STORE: library.hlsl:4
// STORE: library.hlsl:4 < library.hlsl:9 with x=3
