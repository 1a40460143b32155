//! A root signature as text: the HLSL string, and the listing of `print<dxil-root-signature>`.

use std::fmt::Write;

use super::binary::HEADER_BYTES;
use super::fields::{Field, Values, present};
use super::{Class, Element, Kind, RootSignature};

/// A float that the string grammar reads back. It has no infinity, for which the largest float is
/// as good.
pub fn float(bits: u32) -> String {
    let value = f32::from_bits(bits).clamp(f32::MIN, f32::MAX);
    if bits == 0 || (1e-4..1e7).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{:e}", f64::from(value))
    }
}

impl RootSignature {
    /// The HLSL string, without what is at DXC's default.
    pub fn to_hlsl(&self) -> String {
        let flags = Some(&self.flags).filter(|flags| flags[Field::RootFlags] != 0);
        let elements = flags
            .into_iter()
            .chain(&self.parameters)
            .chain(&self.samplers);
        elements
            .map(|element| self.hlsl_element(element))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn hlsl_element(&self, element: &Element) -> String {
        let mut items: Vec<String> = element
            .ranges
            .iter()
            .map(|range| self.hlsl_element(range))
            .collect();
        let mut visibility = None;
        for field in element.kind.fields(self.version) {
            let (value, values) = (element[field], field.values());
            // The grammar has no empty parentheses.
            let fills_empty_table = element.kind == Kind::Table && items.is_empty();
            if value == field.default() && !field.is_required() && !fills_empty_table {
                continue;
            }
            let text = match values {
                Values::Register => {
                    format!("{}{value}", element.kind.class().map_or(' ', Class::letter))
                }
                Values::Float => float(value),
                Values::Flags(flags) => {
                    let set = flags.iter().filter(|flag| value & flag.0 != 0);
                    let mut words: Vec<String> = set.map(|flag| flag.1.into()).collect();
                    let unknown = flags.iter().fold(value, |rest, flag| rest & !flag.0);
                    words.extend((unknown != 0).then(|| format!("{unknown:#x}")));
                    words.join(" | ")
                }
                _ => values.word_for(value).map_or_else(
                    || value.to_string(),
                    |(prefix, rest)| [prefix, rest].concat(),
                ),
            };
            match field.keyword() {
                "" => items.insert(0, text),
                keyword if field == Field::Visibility => {
                    visibility = Some(format!("{keyword} = {text}"))
                }
                keyword => items.push(format!("{keyword} = {text}")),
            }
        }
        items.extend(visibility);
        format!("{}({})", element.kind.keyword(), items.join(", "))
    }

    /// Appends LLVM's listing, and then the static samplers, which LLVM leaves out.
    pub fn list(&self, out: &mut String) {
        use Field::*;
        let _ = writeln!(
            out,
            "Flags: {:#08x}\nVersion: {}",
            self.flags[RootFlags], self.version as u32
        );
        let _ = writeln!(
            out,
            "RootParametersOffset: {HEADER_BYTES}\nNumParameters: {}",
            self.parameters.len()
        );
        for parameter in &self.parameters {
            let (name, fields): (_, &[Field]) = match parameter.kind {
                Kind::Constants => ("Constants32Bit", &[Visibility, Space, Register, Constants]),
                Kind::Table => (parameter.kind.keyword(), &[Visibility]),
                kind => (
                    kind.keyword(),
                    &[Visibility, Space, Register, DescriptorFlags],
                ),
            };
            let _ = writeln!(out, "- Parameter Type: {name}");
            self.list_fields(out, "  ", parameter, fields);
            if parameter.kind == Kind::Table {
                let _ = writeln!(out, "  NumRanges: {}", parameter.ranges.len());
            }
            for range in &parameter.ranges {
                let _ = writeln!(out, "  - Range Type: {}", range.kind.keyword());
                self.list_fields(
                    out,
                    "    ",
                    range,
                    &[Space, BaseRegister, Count, Offset, RangeFlags],
                );
            }
        }
        let offset = if self.samplers.is_empty() {
            0
        } else {
            self.samplers_offset()
        };
        let _ = writeln!(
            out,
            "NumStaticSamplers: {}\nStaticSamplersOffset: {offset}",
            self.samplers.len()
        );
        for sampler in &self.samplers {
            out.push_str("- Static Sampler:\n");
            self.list_fields(out, "  ", sampler, sampler.kind.all_fields());
        }
    }

    fn list_fields(
        &self,
        out: &mut String,
        indent: &str,
        element: &Element,
        fields: &'static [Field],
    ) {
        for field in present(fields, self.version) {
            let text = match (field.values(), field.values().word_for(element[field])) {
                (Values::Float, _) => float(element[field]),
                (_, Some((_, word))) if field == Field::Visibility => {
                    word[..1].to_owned() + &word[1..].to_ascii_lowercase()
                }
                _ => element[field].to_string(),
            };
            let _ = writeln!(out, "{indent}{}: {text}", field.label());
        }
    }
}
