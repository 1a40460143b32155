// dxc -T lib_6_3 -exports first,second=source;sky=background
struct Payload { float color; };
float source(float x) { return x; }
export void unlisted() {}
[shader("miss")] void background(inout Payload payload) { payload.color = 1; }
// has: @"\01?first@@YAMM@Z"
// has: @"\01?second@@YAMM@Z"
// has: @"\01?sky@@YAXUPayload@@@Z"
// lacks: unlisted
// lacks: background
