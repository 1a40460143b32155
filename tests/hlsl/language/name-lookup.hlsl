// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

// A template sees the overloads that stand before it.
int early(float x) { return 1; }
namespace named { int early(float x) { return 1; } }
template <typename T> int call_early(T x) { return 10 * early(x) + named::early(x); }
template <typename T> int magnitude(T x) { return abs(x); }
int early(int x) { return 2; }
namespace named { int early(int x) { return 2; } }
static const int abs = 100;

// Through an argument that depends on a parameter, it also sees those that come later.
struct Shape { int sides; };
template <typename T> int measure(T x) { return area(x); }
int first_use() { Shape square = { 4 }; return measure(square); }
int area(Shape shape) { return shape.sides; }

int width(float x) { return 1; }
template <typename T> int widths(T given) {
    float2 fixed = 0;
    return 10 * width(given) + width(fixed); // warning: cut down
}
int width(float2 x) { return 2; }

// The types of arguments lead to their namespaces. A vector's is the global one.
namespace inner {
    int width(int x) { return 3; }
    int of_vector() { return width(float2(1, 2)); }
    enum Side { Left };
    struct Base { int n; };
    int tell(Side side) { return 4; }
    int tell(Base base) { return 5; }
}
struct Derived : inner::Base {};

// A method hides the functions that its arguments lead to.
struct Meter {
    int area(Shape shape) { return 6; }
    int go(Shape shape) { return area(shape); }
};

// A name without a qualifier does not reach into a base that depends on a parameter.
static const int level = 7;
template <typename T> struct Holder { T level; };
template <typename T> struct Dependent : Holder<T> { int both() { return 10 * level + this.level; } };
template <typename T> struct Fixed : Holder<int> { int own() { return level; } };

// The names that a directive brings in count as those of the namespace around both.
namespace used { int kind(int x) { return 1; } static const int depth = 1; }
int kind(float x) { return 2; }
namespace user {
    static const int depth = 2;
    namespace deeper {
        using namespace used;
        int all_three() { return 100 * kind(1.5f) + 10 * kind(1) + depth; }
    }
}

// A declaration in a block names the function of the namespace.
int declares() { int defined_later(); return defined_later(); }
int defined_later() { return 8; }

[numthreads(1, 1, 1)]
void main(int zero : SV_GroupIndex) {
    put(call_early(zero)); // expect Out: 11
    put(magnitude(zero - 3)); // expect Out: 3
    put(first_use()); // expect Out: 4
    put(widths(float2(1, 2))); // expect Out: 21
    put(inner::of_vector()); // expect Out: 2
    inner::Side side = inner::Left;
    put(10 * tell(side) + tell((Derived)0)); // expect Out: 45
    Meter meter;
    put(meter.go((Shape)0)); // expect Out: 6
    put(((Dependent<int>)2).both()); // expect Out: 72
    put(((Fixed<int>)2).own()); // expect Out: 2
    put(user::deeper::all_three()); // expect Out: 212
    put(declares()); // expect Out: 8
}
