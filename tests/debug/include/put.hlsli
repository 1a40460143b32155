RWStructuredBuffer<uint> Out;

void put(uint index, uint value) {
  Out[index] = value;
}

#define PUT_TWICE(index) \
  Out[index] = 1;        \
  Out[index + 1] = 2
