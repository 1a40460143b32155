//! The signatures in the table of intrinsics: a letter for the result, then one for each parameter.
//!
//! | Letter | Type |
//! |---|---|
//! | `F` `I` `W` `N` `T` | one type throughout: float, integer, `i32`, any number (scalars or vectors), anything |
//! | `e` `m` | its element; a scalar or vector of its element |
//! | `b` `w` `f` `d` `j` | `i1`, `i32`, `float`, `double`, any integer, in as many lanes as it has |
//! | `2` `o` `s` `x` | structs: two of it; it and `b`; two `w`; it and `j` |
//! | `v` `1` `8` `4` `r` | `void`, `i1`, `i8`, `i32`, `float` |
//! | `i` `k` `n` | any integer; a scalar or vector of integers; of numbers |
//! | `p` `H` `l` `*` | a pointer; a handle; a struct of `n` and `i1`; anything |
//! | `.` | any further parameters |

use std::fmt::Write;

use ir::{Module, Type, TypeId, Types};

const BINDING: &[u8] = b"FIWNT";

/// The other letters that stand for more than one type.
const OPEN: &[u8] = b"mjiknpH*";

/// Whether an intrinsic can be declared with more than one type.
pub fn is_overloaded(signature: &str) -> bool {
    signature
        .bytes()
        .any(|letter| BINDING.contains(&letter) || OPEN.contains(&letter) || letter == b'.')
}

/// The type that the capitals stand for.
pub fn bound_type(signature: &str, types: &[TypeId]) -> Option<TypeId> {
    signature
        .bytes()
        .zip(types)
        .find(|(letter, _)| BINDING.contains(letter))
        .map(|(_, &ty)| ty)
}

/// Whether a result and parameters fit `signature`.
pub fn fits(table: &Types, signature: &str, types: &[TypeId]) -> bool {
    let letters = signature.trim_end_matches('.');
    let has_count = if letters == signature {
        types.len() == letters.len()
    } else {
        types.len() >= letters.len()
    };
    let bound = bound_type(letters, types).unwrap_or(TypeId::VOID);
    has_count
        && letters
            .bytes()
            .zip(types)
            .all(|(letter, &ty)| fits_letter(table, letter, ty, bound))
}

fn fits_letter(table: &Types, letter: u8, ty: TypeId, bound: TypeId) -> bool {
    let scalar = table.scalar(ty);
    let (is_int, is_number) = (
        table.int_bits(scalar).is_some(),
        table.scalar_bits(scalar).is_some(),
    );
    let has_shape = table.lanes(ty) == table.lanes(bound);
    let is_pair = |first, second| matches!(*table.fields(ty), [a, b] if fits_letter(table, first, a, bound) && fits_letter(table, second, b, bound));
    match letter {
        b'F' => ty == bound && scalar.is_float(),
        b'I' => ty == bound && is_int,
        b'W' => ty == bound && scalar == TypeId::I32,
        b'N' => ty == bound && is_number,
        b'T' => ty == bound,
        b'e' => ty == table.scalar(bound),
        b'm' => scalar == table.scalar(bound),
        b'b' => has_shape && scalar == TypeId::I1,
        b'w' => has_shape && scalar == TypeId::I32,
        b'f' => has_shape && scalar == TypeId::FLOAT,
        b'd' => has_shape && scalar == TypeId::DOUBLE,
        b'j' => has_shape && is_int,
        b'2' => is_pair(b'T', b'T'),
        b'o' => is_pair(b'T', b'b'),
        b's' => is_pair(b'w', b'w'),
        b'x' => is_pair(b'T', b'j'),
        b'l' => is_pair(b'n', b'1'),
        b'v' => ty == TypeId::VOID,
        b'1' => ty == TypeId::I1,
        b'8' => ty == TypeId::I8,
        b'4' => ty == TypeId::I32,
        b'r' => ty == TypeId::FLOAT,
        b'i' => is_int && ty == scalar,
        b'k' => is_int,
        b'n' => is_number,
        b'p' => table.space(ty).is_some(),
        b'H' => matches!(table[ty], Type::Target { .. }),
        _ => true,
    }
}

/// Adds to `name` the suffix of each overloaded type, as LLVM spells it.
pub fn add_suffixes(module: &Module, signature: &str, types: &[TypeId], name: &mut String) {
    let first_bound = signature
        .bytes()
        .position(|letter| BINDING.contains(&letter));
    for (at, (letter, &ty)) in signature.bytes().zip(types).enumerate() {
        let overloaded = match letter {
            b'l' => &module.types.fields(ty)[..1],
            b'*' if module.types.struct_name(ty).is_none()
                && !module.types.fields(ty).is_empty() =>
            {
                module.types.fields(ty)
            }
            _ if Some(at) == first_bound || OPEN.contains(&letter) => std::slice::from_ref(&ty),
            _ => &[],
        };
        for &ty in overloaded {
            name.push('.');
            mangle(module, ty, name);
        }
    }
}

fn mangle(module: &Module, ty: TypeId, name: &mut String) {
    let (prefix, number, suffix) = match &module.types[ty] {
        Type::Int(bits) => ("i", Some((*bits).into()), ""),
        Type::Half | Type::Float | Type::Double => {
            ("f", module.types.scalar_bits(ty).map(u64::from), "")
        }
        Type::Pointer { space, .. } => return name.push_str(&format!("p{space}")),
        Type::Vector { .. } => ("v", module.types.member_count(ty), ""),
        Type::Array { length, .. } => ("a", Some(*length), ""),
        Type::Struct {
            name: Some(own), ..
        } => return name.extend(["s_", &module.symbols.text(*own), "s"]),
        Type::Target {
            name: own,
            types,
            numbers,
        } => {
            let _ = write!(name, "t{}", module.symbols.text(*own));
            for &ty in types {
                name.push('_');
                mangle(module, ty, name);
            }
            numbers
                .iter()
                .for_each(|number| _ = write!(name, "_{number}"));
            return name.push('t');
        }
        _ => ("sl_", None, "s"),
    };
    name.push_str(prefix);
    name.extend(number.map(|number| number.to_string()));
    module
        .types
        .children(ty)
        .for_each(|child| mangle(module, child, name));
    name.push_str(suffix);
}
