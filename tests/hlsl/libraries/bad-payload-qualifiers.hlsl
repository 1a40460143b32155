// dxc -T lib_6_7
struct [raypayload] Payload {
  float plain; // error: needs `: read(...) : write(...)`
  float lost : read(anyhit) : write(caller, miss); // error: nothing reads what `miss` writes
  float unset : read(miss); // error: nothing writes this field
  float odd : read(pixel); // error: must be one of caller
};
