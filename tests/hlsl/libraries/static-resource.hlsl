// dxc -T lib_6_3
Buffer<float> data;
static Buffer<float> chosen = data; // error: depends on the static resource `chosen`
export float read() { return chosen[0]; }
