// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

struct Base {
    int a;
    void grow() { a += step(); }
    int step() { return 10; }
    int name() { return 10; }
};
struct Derived : Base {
    static const int scale = 3;
    int b;
    int sum();
    int name() { return 20; }
    static int twice(int x);
};
int Derived::sum() { return this.a + b; }
int Derived::twice(int x) { return 2 * x; }
int of_base(Base base) { return base.a; }
void reset(inout Base base) { base.a = 0; }
groupshared Base shared_one;
int counted() { static int calls = 5 + count - count; return ++calls; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    Derived d = { 1, 2 };
    d.grow();
    put(d.sum()); // expect Out: 13
    put(d.Base::name() + d.name()); // expect Out: 30
    put(of_base(d)); // expect Out: 11
    reset(d);
    put(d.a + d.b); // expect Out: 2
    put(Derived::scale * Derived::twice(2)); // expect Out: 12
    shared_one.a = 4;
    shared_one.grow();
    put(shared_one.a); // expect Out: 14
    put(counted() + counted()); // expect Out: 13
}
