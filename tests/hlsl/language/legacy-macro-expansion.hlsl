// dxc -T cs_6_0 -flegacy-macro-expansion
// pipeline: { "resources": [{ "name": "Out", "register": "u3", "format": "u32", "size": 12 }] }
// expect Out: 42 7 14

#define TENS 4
#define ONES 2
#define SLOT 3
#define JOIN(left, right) left##right

RWStructuredBuffer<uint> Out : register(JOIN(u, SLOT));

// Only arguments are expanded, and not the words of the macro's own body.
#define NAMED(suffix) TENS##suffix

[numthreads(1, 1, 1)]
void main() {
    const uint TENS2 = 7;
    Out[0] = JOIN(TENS, ONES);
    Out[1] = NAMED(ONES);
    Out[2] = JOIN(JOIN(0, x), e);
}
