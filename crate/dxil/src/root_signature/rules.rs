//! The rules that a root signature must meet by itself.

use source::{Code, Diagnostic, Error, Result, limits};

use super::element::Element;
use super::error::error;
use super::fields::Field;
use super::kind::Kind;
use super::signature::RootSignature;
use super::values::{
    DATA_FLAGS, DATA_STATIC, DESCRIPTORS_VOLATILE, KEEPING_BOUNDS_CHECKS, UNBOUNDED, Values,
    is_comparison_filter, unknown_bits,
};
use super::version::RootSignatureVersion as Version;
use crate::ResourceClass as Class;

/// Register spaces from here up belong to the system.
const RESERVED_SPACES: u32 = 0xFFFF_FFF0;
const KNOWN_ROOT_FLAGS: u32 = 0xFFF;
/// A root flag that Direct3D sets itself, and that the validator lets through.
const LOW_TIER_HARDWARE_FLAG: u32 = 0x8000_0000;
/// What Direct3D allows for all root parameters together.
const ROOT_DWORDS: u64 = 64;

/// Whose rules apply. LLVM's refuse a few values in metadata that DXC takes in a string or a
/// container.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    Llvm,
    Validator,
}

impl RootSignature {
    /// Checks all that Microsoft's validator asks of a root signature without its shader.
    pub fn check(&self) -> Result<()> {
        let mut errors = Vec::new();
        for root in self.roots() {
            check_element(root, self.version, Strictness::Validator, &mut errors);
        }
        self.check_layout(&mut errors);
        Error::unless_empty(errors)
    }

    /// Checks the rules that look at several elements.
    pub(super) fn check_layout(&self, errors: &mut Vec<Diagnostic>) {
        self.check_overlaps(errors);
        // The validator reads one range of every table, even an empty one, and gives up at the end
        // of the part.
        let mut bytes_after = 0;
        for element in self.parameters.iter().chain(&self.samplers).rev() {
            if element.kind == Kind::Table
                && element.ranges.is_empty()
                && bytes_after < self.range_size()
            {
                errors.push(
                    error(element.span, "the descriptor table has no range")
                        .help("add one, or remove the table"),
                );
            }
            bytes_after += self.size_of(element);
        }
    }

    /// A warning if Direct3D will find it too large. The validator does not look.
    pub fn size_warning(&self) -> Option<Diagnostic> {
        let mut total = 0;
        let mut first_over = None;
        for parameter in &self.parameters {
            total += match parameter.kind {
                Kind::Constants => u64::from(parameter[Field::Constants]),
                Kind::Table => 1,
                _ => 2,
            };
            if total > ROOT_DWORDS {
                first_over.get_or_insert(parameter.span);
            }
        }
        let message =
            format!("the root signature takes {total} DWORDs, and Direct3D allows {ROOT_DWORDS}");
        let remedy =
            "a constant costs 1, a root descriptor 2 and a whole table 1: move some into a table";
        Some(
            Diagnostic::warning(Code::RootSignature, message)
                .at(first_over?)
                .help(remedy),
        )
    }

    /// Checks that a shader's container with this version passes Microsoft's validator.
    pub fn check_version(&self) -> Result<()> {
        if self.version != Version::V1_2 {
            return Ok(());
        }
        let message =
            "Microsoft's validator refuses a shader that holds root signature version 1.2";
        let remedy = "use version 1.1, or if a static sampler needs flags, \
                      give the root signature a container of its own";
        let error = Diagnostic::error(Code::RootSignature, message).at(self.span);
        Err(error.help(remedy).into())
    }
}

/// Checks the rules for each field of an element, and for a table's ranges.
pub(super) fn check_element(
    root: &Element,
    version: Version,
    strictness: Strictness,
    errors: &mut Vec<Diagnostic>,
) {
    for element in root.with_ranges() {
        if errors.len() >= limits::DIAGNOSTICS {
            return;
        }
        for &field in element.kind.all_fields() {
            let Some(remedy) = fault(element, field, version, strictness) else {
                continue;
            };
            let value = field.values().spell_number(element[field]);
            let message = format!("Invalid value for {}: {value}", field.llvm_name());
            errors.push(error(element.span, message).help(remedy));
        }
    }
    check_samplers_stand_alone(&root.ranges, errors);
    check_overflows(&root.ranges, errors);
}

/// What `field` should be, if it is wrong.
fn fault(
    element: &Element,
    field: Field,
    version: Version,
    strictness: Strictness,
) -> Option<String> {
    let value = element[field];
    let kind = element.kind;
    let is_llvm = strictness == Strictness::Llvm;
    if field.since() > version {
        // Only metadata spells such a field. Clang 21 leaves a root descriptor's at 0.
        let implied = field.value_when_absent(kind);
        let is_wrong = is_llvm && value != implied && (value != 0 || field == Field::RangeFlags);
        return is_wrong.then(|| format!("in version {} it must be {implied}", version.name()));
    }
    let is_known = match field.values() {
        Values::Flags(flags) => unknown_bits(value, flags) == 0,
        values @ (Values::OneOf { .. } | Values::Filter) => values.word_for(value).is_some(),
        _ => true,
    };
    let has = |flags: u32| value & flags == flags;
    let remedy = match field {
        Field::RootFlags if !is_llvm && value & !KNOWN_ROOT_FLAGS == LOW_TIER_HARDWARE_FLAG => {
            return None;
        }
        Field::Comparison if !is_llvm && !is_comparison_filter(element[Field::Filter]) => {
            return None;
        }
        Field::BorderColor if !is_llvm => return None,
        _ if !is_known => "Direct3D defines no such value",
        Field::Register if is_llvm && value == u32::MAX && kind != Kind::Constants => {
            "the last register is 4294967294"
        }
        Field::Space if value >= RESERVED_SPACES => {
            "spaces from 4294967280 up are reserved for the system"
        }
        Field::Count if value == 0 => "a range holds at least one descriptor",
        Field::RangeFlags if kind == Kind::Range(Class::Sampler) && value & DATA_FLAGS != 0 => {
            "samplers point at no data, so they take no DATA_ flag"
        }
        Field::DescriptorFlags | Field::RangeFlags if (value & DATA_FLAGS).count_ones() > 1 => {
            "give one DATA_ flag at most"
        }
        Field::RangeFlags if has(DESCRIPTORS_VOLATILE | DATA_STATIC) => {
            "volatile descriptors cannot have static data"
        }
        Field::RangeFlags if is_llvm && has(DESCRIPTORS_VOLATILE | KEEPING_BOUNDS_CHECKS) => {
            "give one DESCRIPTORS_ flag at most"
        }
        Field::MipLodBias if !(-16.0..=15.99).contains(&f32::from_bits(value)) => {
            "it must be from -16 to 15.99"
        }
        Field::MaxAnisotropy if value > 16 => "it must be from 0 to 16",
        Field::MinLod | Field::MaxLod if f32::from_bits(value).is_nan() => "it must be a number",
        _ => return None,
    };
    Some(remedy.into())
}

/// A table holds samplers, or other resources, but not both.
fn check_samplers_stand_alone(ranges: &[Element], errors: &mut Vec<Diagnostic>) {
    let is_sampler = |range: &Element| range.kind == Kind::Range(Class::Sampler);
    if ranges.iter().any(is_sampler)
        && let Some(location) = ranges.iter().position(|range| !is_sampler(range))
    {
        let other = &ranges[location];
        let message = format!(
            "Samplers cannot be mixed with other resource types in a descriptor table, \
             {}(location={location})",
            other.kind.keyword()
        );
        errors.push(error(other.span, message).help("give the samplers a table of their own"));
    }
}

/// The registers of each range, and its offsets in the table, must fit 32 bits.
fn check_overflows(ranges: &[Element], errors: &mut Vec<Diagnostic>) {
    const END: u64 = 1 << 32;
    // Where the next range starts if it is appended; `None` after an unbounded one.
    let mut next = Some(0);
    for range in ranges {
        let register = range[Field::BaseRegister];
        let name = format!(
            "{}(register={register}, space={})",
            range.kind.keyword(),
            range[Field::Space]
        );
        let mut report = |message| errors.push(error(range.span, message));
        let is_unbounded = range[Field::Count] == UNBOUNDED;
        let length = if is_unbounded {
            1
        } else {
            u64::from(range[Field::Count])
        };
        if u64::from(register) + length > END {
            report(format!("Overflow for shader register range: {name}"));
        }
        let start = match range[Field::Offset] {
            UNBOUNDED => next,
            offset => Some(u64::from(offset)),
        };
        // After a fault, go on from 0 so that it is reported once.
        let mut end = 0;
        match start {
            None => report(format!(
                "Range {name} cannot be appended after an unbounded range"
            )),
            Some(start) if start + length > END => {
                report(format!("Offset overflow for descriptor range: {name}"))
            }
            Some(start) => end = start + length,
        }
        next = if is_unbounded { None } else { Some(end) };
    }
}
