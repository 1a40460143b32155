//! Gives the phases that recurse a stack that is deep enough, whatever thread the caller is on.

use crate::error::Result;

/// Enough for `limits::HLSL_CHECKING_DEPTH` and `limits::NAGA_CHAIN` in a build without
/// optimization. Only the pages that are used take memory.
#[cfg(not(target_family = "wasm"))]
const STACK_BYTES: usize = 64 << 20;

/// Does `work` on a thread called `name`.
#[cfg(not(target_family = "wasm"))]
pub fn on_deep_stack<T: Send>(name: &str, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    use crate::code::Code;
    use crate::diagnostic::Diagnostic;
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new()
            .name(name.into())
            .stack_size(STACK_BYTES);
        let thread = builder.spawn_scoped(scope, work).map_err(|error| {
            Diagnostic::error(Code::Io, format!("cannot start a thread: {error}"))
        })?;
        thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Wasm has no threads. The size of its one stack is set when it is linked.
#[cfg(target_family = "wasm")]
pub fn on_deep_stack<T>(_name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    work()
}
