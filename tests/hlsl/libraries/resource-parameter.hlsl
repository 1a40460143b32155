// dxc -T lib_6_3
export float read(Buffer<float> data) { return data[0]; } // error: cannot take or give a `Buffer<float>`
