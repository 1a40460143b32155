RWStructuredBuffer<uint> Numbers;

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  uint number = Numbers[thread];
  uint steps = 0;
  while (number > 1) {
    if (number % 2 == 0) {
      number /= 2;
    } else {
      number = 3 * number + 1;
    }
    steps++;
  }
  Numbers[thread] = steps;
}
