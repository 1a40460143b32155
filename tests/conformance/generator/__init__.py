"""Random LLVM programs with no undefined behaviour, each made from one seed."""
