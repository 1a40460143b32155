//! A root signature as text: the HLSL string, and the listing of `print<dxil-root-signature>`.

use super::binary::HEADER_BYTES;
use super::element::Element;
use super::fields::{Field, present};
use super::kind::Kind;
use super::signature::RootSignature;
use super::values::{Values, unknown_bits};

impl RootSignature {
    /// The HLSL string, without what is at DXC's default.
    pub fn to_hlsl(&self) -> String {
        let is_needed =
            |root: &&Element| root.kind != Kind::RootFlags || root[Field::RootFlags] != 0;
        let roots = self.roots().filter(is_needed);
        let items: Vec<_> = roots.map(|root| self.hlsl_element(root)).collect();
        items.join(", ")
    }

    fn hlsl_element(&self, element: &Element) -> String {
        let ranges = element.ranges.iter();
        let mut items: Vec<_> = ranges.map(|range| self.hlsl_element(range)).collect();
        let mut visibility = None;
        for field in element.kind.fields(self.version) {
            // The grammar has no empty parentheses.
            let fills_empty_table = element.kind == Kind::Table && items.is_empty();
            if element[field] == field.default() && !field.is_required() && !fills_empty_table {
                continue;
            }
            let text = hlsl_value(element, field);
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
        *out += &format!("Flags: {:#08x}\n", self.flags[Field::RootFlags]);
        *out += &format!("Version: {}\n", self.version as u32);
        *out += &format!("RootParametersOffset: {HEADER_BYTES}\n");
        *out += &format!("NumParameters: {}\n", self.parameters.len());
        for parameter in &self.parameters {
            self.list_parameter(out, parameter);
        }
        let offset = if self.samplers.is_empty() {
            0
        } else {
            self.samplers_offset()
        };
        *out += &format!("NumStaticSamplers: {}\n", self.samplers.len());
        *out += &format!("StaticSamplersOffset: {offset}\n");
        for sampler in &self.samplers {
            *out += "- Static Sampler:\n";
            self.list_fields(out, "  ", sampler, sampler.kind.all_fields());
        }
    }

    fn list_parameter(&self, out: &mut String, parameter: &Element) {
        use Field::{
            BaseRegister, Constants, Count, DescriptorFlags, Offset, RangeFlags, Register, Space,
            Visibility,
        };
        let keyword = parameter.kind.keyword();
        let (name, fields): (_, &[Field]) = match parameter.kind {
            Kind::Constants => ("Constants32Bit", &[Visibility, Space, Register, Constants]),
            Kind::Table => (keyword, &[Visibility]),
            _ => (keyword, &[Visibility, Space, Register, DescriptorFlags]),
        };
        *out += &format!("- Parameter Type: {name}\n");
        self.list_fields(out, "  ", parameter, fields);
        if parameter.kind == Kind::Table {
            *out += &format!("  NumRanges: {}\n", parameter.ranges.len());
        }
        for range in &parameter.ranges {
            *out += &format!("  - Range Type: {}\n", range.kind.keyword());
            let fields = &[Space, BaseRegister, Count, Offset, RangeFlags];
            self.list_fields(out, "    ", range, fields);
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
            let value = element[field];
            let text = if field == Field::Visibility
                && let Some(word) = field.values().word_for(value)
            {
                let (initial, rest) = word.name.split_at(1);
                format!("{initial}{}", rest.to_ascii_lowercase())
            } else {
                field.values().spell_number(value)
            };
            *out += &format!("{indent}{}: {text}\n", field.label());
        }
    }
}

/// A field's value as HLSL spells it.
fn hlsl_value(element: &Element, field: Field) -> String {
    let value = element[field];
    match field.values() {
        Values::Register => format!("{}{value}", element.kind.letter()),
        Values::Flags(flags) => {
            let set = flags.iter().filter(|(bit, _)| value & bit != 0);
            let mut words: Vec<_> = set.map(|(_, word)| word.to_string()).collect();
            let unknown = unknown_bits(value, flags);
            if unknown != 0 {
                words.push(format!("{unknown:#x}"));
            }
            words.join(" | ")
        }
        values => match values.word_for(value) {
            Some(word) => word.to_string(),
            None => values.spell_number(value),
        },
    }
}
