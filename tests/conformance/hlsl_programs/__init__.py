"""Makes random HLSL compute shaders that have no undefined behaviour, and compares two compilers on them."""
