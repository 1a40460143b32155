//! The calling conventions that have names in the text.

/// Those that a shader may meet, with their numbers.
pub const CONVENTIONS: &[(&str, u16)] = &[
    ("ccc", 0),
    ("fastcc", 8),
    ("coldcc", 9),
    ("spir_func", 75),
    ("spir_kernel", 76),
];
