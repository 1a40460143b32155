// dxc -T lib_6_7
// The caller reads (1) and writes (2), and the miss shader writes (2 << 8).
struct [raypayload] Payload { float color : read(caller) : write(caller, miss); };
[shader("miss")] void sky(inout Payload payload) { payload.color = 1; }
// has: !dx.dxrPayloadAnnotations
// has: !{i32 0, i32 515}
