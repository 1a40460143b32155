// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

struct Complex {
    int re, im;
    Complex operator*(Complex other) {
        Complex product = { re * other.re - im * other.im, re * other.im + im * other.re };
        return product;
    }
    Complex operator+(int real) { Complex sum = { re + real, im }; return sum; }
    Complex operator-() { Complex negated = { -re, -im }; return negated; }
    bool operator==(Complex other) { return re == other.re && im == other.im; }
    int operator[](int index) { return index == 0 ? re : im; }
    int operator()(int a, int b) { return a * re + b * im; }
};

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    Complex i = { 0, 1 };
    put((i * i).re); // expect Out: -1
    put((i + 3)[0]); // expect Out: 3
    put(i(2, 5)); // expect Out: 5
    put(i == i); // expect Out: 1
    put((-i).im); // expect Out: -1
}
