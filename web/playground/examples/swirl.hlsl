Texture2D<float4> Photo;
SamplerState Smooth;
RWTexture2D<float4> Result;

cbuffer Settings {
  float twist;
};

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  float2 size;
  Result.GetDimensions(size.x, size.y);
  float2 at = (id + 0.5) / size - 0.5;

  float sine, cosine;
  sincos(twist * saturate(1 - 2 * length(at)), sine, cosine);
  at = mul(float2x2(cosine, -sine, sine, cosine), at);
  Result[id] = Photo.SampleLevel(Smooth, at + 0.5, 0);
}
