; What other modules may count on is exported. Each user of a `linkonce` function has a copy of its own.
; RUN: opt --passes dxil-finalize-linkage %s | grep define
target triple = "dxil-pc-shadermodel6.3-library"

$shared = comdat any

define weak void @weak() { ret void }
define weak_odr void @shared() comdat { ret void }
define protected void @protected() { ret void }
define weak hidden void @hidden() { ret void }
define linkonce_odr void @inline() { ret void }
