// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 32 }] }
RWStructuredBuffer<int4> Out;

int tag(bool value) { return 1; }
int tag(int value) { return 2; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    bool yes = zero == 0, no = !yes;
    Out[0] = int4(tag(yes | no), tag(yes & no), tag(yes ^ no), tag(yes == no)); // expect Out: 2 2 2 1

    bool either = no, both = yes, flipped = yes;
    either |= yes;
    both &= no;
    flipped ^= yes;
    Out[1] = int4(either, both, flipped, yes | no); // expect Out: 1 0 0 1
}
