// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

// A function's template may be declared first, and defined after its use.
template <bool IsOn = true> int gate(int x);
template <typename T> int lanes(vector<T, 2> v);
template <typename T> int lanes(vector<T, 3> v);
template <typename T> struct Box {
    T item;
    T get();
    template <typename U> U as();
    static const T none;
    struct Lid { T size(); };
};
int before_definitions() {
    Box<int> box = { 5 };
    return 100 * gate(3) + 10 * lanes(int2(0, 0)) + box.get();
}
template <bool On> int gate(int x) { return On ? x : 0; }
template <typename T> int lanes(vector<T, 3> v) { return 3; }
template <typename U> int lanes(vector<U, 2> v) { return 2; }
template <typename U> int lanes(vector<U, 2> v);

template <> static const uint Box<uint>::none = 9;
template <typename Item> Item Box<Item>::get() { return item; }
template <typename T> template <typename U> U Box<T>::as() { return U(item); }
template <typename Item> static const Item Box<Item>::none = Item(-1);
template <typename T> T Box<T>::Lid::size() { return sizeof(T); }

// Each specialization has its own definitions.
template <typename T, int N> struct Row { int length(); };
template <typename T> struct Row<T, 1> { int length(); };
template <typename T, int N> int Row<T, N>::length() { return N; }
template <typename T> int Row<T, 1>::length() { return 100; }

namespace traits {
    template <typename T> struct Rank;
    template <typename T> struct Rank { static const int value = 0; };
    template <typename T> struct Rank;
    template <> struct Rank<int>;
    struct Late;
}
template <> struct traits::Rank<int> { static const int value = 1; };
struct traits::Late { int n; };

[numthreads(1, 1, 1)]
void main() {
    put(before_definitions()); // expect Out: 325
    put(lanes(int3(0, 0, 0))); // expect Out: 3
    Box<float> box = { 2.5 };
    put(2 * box.as<int>()); // expect Out: 4
    put(Box<int>::none); // expect Out: -1
    put(Box<uint>::none); // expect Out: 9
    Box<double>::Lid lid;
    put(int(lid.size())); // expect Out: 8
    Row<int, 2> two;
    Row<int, 1> one;
    put(two.length() + one.length()); // expect Out: 102
    traits::Late late = { 3 };
    put(10 * traits::Rank<int>::value + traits::Rank<float>::value + late.n); // expect Out: 13
}
