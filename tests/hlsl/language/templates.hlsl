// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename T, int N> T sum(vector<T, N> v) {
    T total = 0;
    for (int i = 0; i < N; i++) total += v[i];
    return total;
}

template <typename T> int kind(T x) { return 1; }
template <> int kind<int>(int x) { return 20; }
template <typename T> int kind(vector<T, 2> x) { return 300; }

template <typename T, int Capacity = 4> struct Stack {
    T items[Capacity];
    int size;
    void push(T item);
    template <typename U> U top() { return U(items[size - 1]); }
};
template <typename T, int Capacity> void Stack<T, Capacity>::push(T item) { items[size++] = item; }

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
template <bool Holds, typename T = void> struct If {};
template <typename T> struct If<true, T> { typedef T type; };
template <typename T> typename If<Same<T, int>::value, int>::type only_int(T x) { return 1; }
template <typename T> typename If<!Same<T, int>::value, int>::type only_int(T x) { return 2; }

template <typename T, uint N> uint length_of(T list[N]) { return N; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    put(Factorial<5>::value); // expect Out: 120
    put(sum(int3(1, 2, 3)) + sum(int2(10, 20))); // expect Out: 36
    put(kind(1.0f) + kind(1) + kind(int2(1, 1))); // expect Out: 321
    Stack<int> stack;
    stack.size = 0;
    stack.push(4);
    stack.push(5);
    put(stack.top<float>() + stack.size); // expect Out: 7
    put(Same<int, int>::value + 2 * Same<int, uint>::value); // expect Out: 1
    put(only_int(3) + only_int(3.0f)); // expect Out: 3
    int list[5] = { 0, 0, 0, 0, 0 };
    put(length_of(list)); // expect Out: 5
    Stack<Stack<int, 1>, (2 > 1)> nested;
    put(sizeof(nested)); // expect Out: 12
}
