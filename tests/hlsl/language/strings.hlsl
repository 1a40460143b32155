// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

// This is how shaders print text.
template <typename T, uint N> uint size_of(T text[N]) { return N; }
template <typename T> uint code_of(T character) {
    if (character == "a"[0]) return 1;
    if (character == 'b') return 2;
    return 0;
}

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    put(size_of("abc" "d")); // expect Out: 5
    put(size_of("°")); // expect Out: 3
    for (uint i = zero; "ba\n"[i] != "\0"[0]; i++)
        put(code_of("ba\n"[i])); // expect Out: 2 1 0
    put(7); // expect Out: 7
}
