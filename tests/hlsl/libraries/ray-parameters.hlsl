// dxc -T lib_6_3
struct Payload { float color; };
[shader("miss")] void sky(Payload payload) {} // error: `void sky(inout Payload payload)`
