//! The library's functions, on shaders and pipelines that are written in the tests.

mod drawing;
mod editing;
mod hlsl;
mod naga;
mod numbers;
mod patching;
mod reflection;
mod resume;
mod running;
