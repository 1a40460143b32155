//! The rules that a root signature must meet by itself.

use super::fields::{
    self, DATA_FLAGS, DATA_STATIC, DESCRIPTORS_VOLATILE, Field, KEEPING_BOUNDS_CHECKS, Values,
};
use super::{Class, Element, Kind, RootSignature, RootSignatureVersion as Version, UNBOUNDED};
use source::limits;
use source::{Code, Diagnostic, Error, Result, Span};

/// Register spaces from here up belong to the system.
const RESERVED_SPACES: u32 = 0xFFFF_FFF0;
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

pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::RootSignature, message).at(span)
}

pub fn too_many_elements() -> String {
    format!(
        "the root signature has more than {} elements",
        limits::ROOT_SIGNATURE_ELEMENTS
    )
}

impl RootSignature {
    /// All that Microsoft's validator asks of a root signature without its shader.
    pub fn check(&self) -> Result<()> {
        let mut found = Vec::new();
        for root in [&self.flags]
            .into_iter()
            .chain(&self.parameters)
            .chain(&self.samplers)
        {
            check_element(root, self.version, Strictness::Validator, &mut found);
        }
        self.check_layout(&mut found);
        Error::unless_empty(found)
    }

    /// The rules that look at several elements.
    pub(super) fn check_layout(&self, found: &mut Vec<Diagnostic>) {
        self.check_overlaps(found);
        // The validator reads one range of every table, even an empty one, and gives up at the end
        // of the part.
        let mut bytes_after = 0;
        for element in self.parameters.iter().chain(&self.samplers).rev() {
            if element.kind == Kind::Table
                && element.ranges.is_empty()
                && bytes_after < self.range_size()
            {
                found.push(
                    error(element.span, "the descriptor table has no range")
                        .help("add one, or remove the table"),
                );
            }
            bytes_after += self.size_of(element);
        }
    }

    /// A warning if Direct3D will find it too large. The validator does not look.
    pub fn size_warning(&self) -> Option<Diagnostic> {
        let (mut total, mut first_over) = (0, None);
        for parameter in &self.parameters {
            total += match parameter.kind {
                Kind::Constants => u64::from(parameter[Field::Constants]),
                Kind::Table => 1,
                _ => 2,
            };
            first_over = first_over.or((total > ROOT_DWORDS).then_some(parameter.span));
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

    /// A warning if its version is one that only the runtime knows.
    pub fn version_warning(&self) -> Option<Diagnostic> {
        let message = "Microsoft's validator 1.8 does not know root signature version 1.2, and refuses the container";
        let remedy =
            "a Direct3D runtime with 1.2 loads it; use 1.1 unless a static sampler needs flags";
        (self.version == Version::V1_2).then(|| {
            Diagnostic::warning(Code::RootSignature, message)
                .at(self.span)
                .help(remedy)
        })
    }
}

/// The rules for each field of an element, and for a table's ranges.
pub(super) fn check_element(
    root: &Element,
    version: Version,
    strictness: Strictness,
    found: &mut Vec<Diagnostic>,
) {
    for element in [root].into_iter().chain(&root.ranges) {
        if found.len() >= limits::DIAGNOSTICS {
            return;
        }
        for &field in element.kind.all_fields() {
            let Some(remedy) = fault(element, field, version, strictness) else {
                continue;
            };
            let value = match field.values() {
                Values::Float => super::print::float(element[field]),
                _ => element[field].to_string(),
            };
            found.push(
                error(
                    element.span,
                    format!("Invalid value for {}: {value}", field.llvm_name()),
                )
                .help(remedy),
            );
        }
    }
    check_ranges(&root.ranges, found);
}

/// What `field` should be, if it is wrong.
fn fault(
    element: &Element,
    field: Field,
    version: Version,
    strictness: Strictness,
) -> Option<String> {
    let (value, kind, llvm) = (element[field], element.kind, strictness == Strictness::Llvm);
    if field.since() > version {
        // Only metadata spells such a field. Clang 21 leaves a root descriptor's at 0.
        let implied = field.value_when_absent(kind);
        let wrong = llvm && value != implied && (value != 0 || field == Field::RangeFlags);
        return wrong.then(|| format!("in version {} it must be {implied}", version.name()));
    }
    let known = match field.values() {
        Values::Flags(flags) => flags.iter().fold(value, |rest, flag| rest & !flag.0) == 0,
        values @ (Values::OneOf(..) | Values::Filter) => values.word_for(value).is_some(),
        _ => true,
    };
    let has = |flags: u32| value & flags == flags;
    let remedy = match field {
        Field::RootFlags if !llvm && value & !0xFFF == LOW_TIER_HARDWARE_FLAG => return None,
        Field::Comparison if !llvm && !fields::is_comparison_filter(element[Field::Filter]) => {
            return None;
        }
        Field::BorderColor if !llvm => return None,
        _ if !known => "Direct3D defines no such value",
        Field::Register if llvm && value == u32::MAX && kind != Kind::Constants => {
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
        Field::RangeFlags if llvm && has(DESCRIPTORS_VOLATILE | KEEPING_BOUNDS_CHECKS) => {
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

fn check_ranges(ranges: &[Element], found: &mut Vec<Diagnostic>) {
    const END: u64 = 1 << 32;
    let is_sampler = |range: &Element| range.kind == Kind::Range(Class::Sampler);
    if ranges.iter().any(is_sampler)
        && let Some(location) = ranges.iter().position(|range| !is_sampler(range))
    {
        let other = &ranges[location];
        let message = format!(
            "Samplers cannot be mixed with other resource types in a descriptor table, {}(location={location})",
            other.kind.keyword()
        );
        found.push(error(other.span, message).help("give the samplers a table of their own"));
    }

    // Where the next range starts if it is appended; `None` after an unbounded one.
    let mut next = Some(0);
    for range in ranges {
        let (count, register) = (range[Field::Count], range[Field::BaseRegister]);
        let mut report = |before: &str, after: &str| {
            let class = range.kind.class().map_or("", Class::name);
            let message = format!(
                "{before}{class}(register={register}, space={}){after}",
                range[Field::Space]
            );
            found.push(error(range.span, message));
        };
        let start = if range[Field::Offset] == UNBOUNDED {
            next
        } else {
            Some(u64::from(range[Field::Offset]))
        };
        let length = if count == UNBOUNDED {
            1
        } else {
            u64::from(count)
        };
        if u64::from(register) + length > END {
            report("Overflow for shader register range: ", "");
        }
        match start {
            None => report("Range ", " cannot be appended after an unbounded range"),
            Some(start) if start + length > END => {
                report("Offset overflow for descriptor range: ", "")
            }
            Some(_) => {}
        }
        // After a fault, go on from 0 so that it is reported once.
        next = (count != UNBOUNDED).then(|| {
            start
                .map(|start| start + length)
                .filter(|&end| end <= END)
                .unwrap_or(0)
        });
    }
}
