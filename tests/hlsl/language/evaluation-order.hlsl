// dxc -T cs_6_0
// pipeline: { "resources": [{ "name": "Out", "register": "u0", "format": "i32", "size": 256 }] }
RWStructuredBuffer<int> Out : register(u0);
static uint count;
void put(int value) { Out[count++] = value; }

// Where C++ leaves the order open, shaders are written against DXC's.
static int drawn;
int draw() { return ++drawn; }
void put_and_reset(int value) { put(value); drawn = 0; }

struct Card { int value; int digits(int a, int b) { return 100 * value + 10 * a + b; } };
Card draw_card() { Card card = { draw() }; return card; }
int digits(int a, int b) { return 10 * a + b; }
int digits(int a, Card b, int c, Card d) { return 1000 * a + 100 * b.value + 10 * c + d.value; }

[numthreads(1, 1, 1)]
void main() {
    put_and_reset(10 * draw() + draw()); // expect Out: 12
    put_and_reset(digits(draw(), draw())); // expect Out: 21
    put_and_reset(mad(draw(), 10, draw())); // expect Out: 21
    put_and_reset(select(true, draw(), draw())); // expect Out: 2
    put_and_reset(digits(draw(), draw_card(), draw(), draw_card())); // expect Out: 4132

    Card cards[3] = { 0, 1, 2 };
    put_and_reset(cards[draw()].digits(draw(), draw())); // expect Out: 132

    int table[3][3] = { 0, 1, 2, 10, 11, 12, 20, 21, 22 };
    put_and_reset(table[draw()][draw()]); // expect Out: 21
    int3x3 square = (int3x3)table;
    put_and_reset(square[draw()][draw()]); // expect Out: 12

    int numbers[3] = { 0, 0, 0 };
    numbers[draw()] = draw();
    put_and_reset(digits(numbers[1], numbers[2])); // expect Out: 1
    cards[draw()] = draw_card();
    put_and_reset(digits(cards[1].value, cards[2].value)); // expect Out: 22
    int2x2 matrices[3] = (int2x2[3])0;
    matrices[draw()] += draw();
    put_and_reset(digits(matrices[1]._11, matrices[2]._11)); // expect Out: 20
}
