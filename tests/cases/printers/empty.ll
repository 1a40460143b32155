; RUN: opt --passes print<dxil-metadata>,print<dxil-resources>,print<dxil-root-signature>,print-dx-shader-flags %s --disable-output
target triple = "dxil-pc-shadermodel6.3-library"
