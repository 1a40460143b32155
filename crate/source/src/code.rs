//! The kinds of fault.

use strum::IntoStaticStr;

/// The kind of a diagnostic. Users see its name in kebab case, such as `root-signature`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    // The command and its files.
    Usage,
    UnknownPass,
    Io,
    Limit,
    /// A bug in dxil-prep.
    Internal,

    // Text.
    NotText,
    NotLlvm,
    NotHlsl,
    Empty,
    Encoding,
    Syntax,
    Undefined,
    Redefined,
    Type,
    InvalidIr,

    // HLSL.
    Preprocessor,
    Include,
    Overload,
    Template,
    Attribute,
    Truncation,
    Narrowing,
    ChangedConstant,
    Uninitialized,
    OutOfBounds,
    AssignedCondition,
    UnusedValue,
    DivisionByZero,
    Ignored,

    // WGSL, GLSL and SPIR-V.
    /// Whatever naga refuses. It has no kinds of fault.
    Invalid,
    Override,
    Bindings,

    // Lowering.
    Target,
    ShaderModel,
    Intrinsic,
    UndefinedFunction,
    Recursion,
    Memory,
    Pointer,
    Resource,
    Signature,
    RootSignature,
    Metadata,
    EndlessLoop,
    Unsupported,

    // Binary files.
    Bitcode,
    Container,
    Digest,
    /// A rule of Microsoft's validator, by Microsoft's name for it.
    Rule(&'static str),

    // Running.
    Pipeline,
    MissingBinding,
    Link,
    StepLimit,
    Unreachable,
}

impl Code {
    pub fn name(self) -> &'static str {
        match self {
            Code::Rule(rule) => rule,
            _ => self.into(),
        }
    }
}
