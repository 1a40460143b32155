// dxc -T lib_6_3 -default-linkage external
struct Box { float size; float within() { return size; } float outside(); };
float Box::outside() { return size; }
static void secret() {}
inline void pasted() {}
void open() {}
// has: @"\01?outside@Box@@QAAMXZ"
// has: @"\01?open@@YAXXZ"
// lacks: within
// lacks: secret
// lacks: pasted
