; RUN: not opt --passes dxil-translate-metadata %s
target triple = "dxil-pc-shadermodel6.0-compute"

!dx.valver = !{!0}
!0 = !{!"1.8"}
