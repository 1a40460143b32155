// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

template <typename T> struct Wrap { T item; };

// The most specialized pattern holds, however many parameters it has.
template <typename T> struct Depth { static const int value = 0; };
template <typename T> struct Depth<Wrap<T> > { static const int value = 1; };
template <typename T> struct Depth<Wrap<Wrap<T> > > { static const int value = 2; };
template <typename T, int N> struct Depth<Wrap<vector<T, N> > > { static const int value = 3; };

template <typename T> struct IsConst { static const int value = 0; };
template <typename T> struct IsConst<const T> { static const int value = 1; };

// Arguments are found through aliases.
template <typename T, int Bands> struct Series { T terms[Bands]; };
template <typename T> using Short = Series<T, 1>;
template <typename T> using Long = Series<T, 2>;
template <typename T> int bands(Short<T> series) { return 1; }
template <typename T> int bands(Long<T> series) { return 2; }

template <template <typename> class Container> struct OfInts { Container<int> inside; };
template <template <typename> class Container, typename T> T unwrap(Container<T> outer) { return outer.item; }

// An instance that is only named is not made.
template <bool Holds, typename Then, typename Else> struct If { using type = Then; };
template <typename Then, typename Else> struct If<false, Then, Else> { using type = Else; };
template <int N> struct Count {
    using next = typename If<(N > 0), Count<N - 1>, int>::type;
    static const int value = N;
    Count<N + 1> up() { Count<N + 1> more; return more; }
};
template <typename T> struct Tag { static const int value = 0; };
typedef Tag<uint> OfUint;
template <> struct Tag<uint> { static const int value = 1; };

[numthreads(1, 1, 1)]
void main() {
    put(Depth<Wrap<int> >::value); // expect Out: 1
    put(Depth<Wrap<Wrap<int> > >::value); // expect Out: 2
    put(Depth<Wrap<int2> >::value); // expect Out: 3
    put(10 * IsConst<const int>::value + IsConst<int>::value); // expect Out: 10
    put(10 * bands((Long<int>)0) + bands((Short<float>)0)); // expect Out: 21
    OfInts<Wrap> holder = { 6 };
    put(unwrap(holder.inside)); // expect Out: 6
    Count<2> two;
    put(10 * two.up().value + Count<2>::next::value); // expect Out: 31
    put(OfUint::value); // expect Out: 1
    __decltype(holder.inside.item) whole = 2.5f + two.value;
    put(2 * whole); // expect Out: 8
}
