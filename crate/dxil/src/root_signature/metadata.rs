//! The metadata forms: LLVM's `!dx.rootsignatures`, and the `RTS0` bytes that DXC keeps in
//! `!dx.rootSignature`.

use super::fields::{Field, Values};
use super::rules::{Strictness, check_element, error, too_many_elements};
use super::{Element, Kind, RootSignature, RootSignatureVersion as Version};
use ir::{ConstKind, FuncId, MdId, Module, Type, TypeId};
use source::limits;
use source::{Diagnostic, Error, Result, Span};

/// `!{[N x i8] c"..."}`, as DXC keeps it before it writes the container.
const SERIALIZED: &str = "dx.rootSignature";

/// A root signature, and the function that it is for. One without a function is the whole module's.
#[derive(Clone)]
pub struct Definition {
    pub function: Option<FuncId>,
    pub signature: RootSignature,
}

/// Reads and checks every root signature in the module's metadata, and reports all faults together.
pub fn read_definitions(module: &Module) -> Result<Vec<Definition>> {
    let mut reader = Reader {
        module,
        found: Vec::new(),
        elements: 0,
    };
    let mut definitions = Vec::new();
    // The last place is the module's own.
    let mut has_one = vec![false; module.functions.len() + 1];
    for &record in module.named_operands("dx.rootsignatures") {
        let Some(definition) = reader.record(record) else {
            continue;
        };
        if std::mem::replace(
            &mut has_one[definition
                .function
                .map_or(module.functions.len(), FuncId::index)],
            true,
        ) {
            reader.report::<()>(record, "this function already has a root signature");
        }
        definitions.push(definition);
    }
    Error::unless_empty(reader.found)?;
    definitions.extend(serialized(module)?.map(|signature| Definition {
        function: None,
        signature,
    }));
    Ok(definitions)
}

/// The root signature in `!dx.rootSignature`, which is the container's.
pub fn serialized(module: &Module) -> Result<Option<RootSignature>> {
    module
        .named_operands(SERIALIZED)
        .first()
        .map(|&node| read_serialized(module, node))
        .transpose()
}

/// Makes the data of an `RTS0` part the module's only root signature.
pub fn set_serialized(module: &mut Module, part: &[u8]) {
    let operand = module.md_bytes(part);
    let node = module.metadata.node(&[Some(operand)]);
    module.remove_named_metadata("dx.rootsignatures");
    module.set_named_metadata(SERIALIZED, vec![node]);
}

/// Moves the container's root signature out of the module, as the data of an `RTS0` part.
pub fn take_serialized(module: &mut Module) -> Result<Option<Vec<u8>>> {
    let signature = serialized(module)?;
    module.remove_named_metadata(SERIALIZED);
    Ok(signature.map(|signature| signature.write()))
}

/// Whether the module is clang's output for `-T rootsig_1_1`: a root signature, and no shader.
pub fn is_root_signature_module(module: &Module) -> bool {
    module
        .triple
        .as_deref()
        .is_some_and(|triple| triple.starts_with("dxil") && triple.ends_with("-rootsignature"))
}

fn read_serialized(module: &Module, node: MdId) -> Result<RootSignature> {
    let span = module.metadata.span(node);
    let constant = module
        .metadata
        .operand(node, 0)
        .and_then(|operand| module.metadata.as_constant(operand));
    let bytes = constant.and_then(|constant| {
        match (
            &module.types[module.constants[constant].ty],
            module.const_kind(constant)?,
        ) {
            (
                Type::Array {
                    element: TypeId::I8,
                    ..
                },
                ConstKind::Aggregate(bytes),
            ) => bytes
                .iter()
                .map(|&byte| Some(module.as_int(byte)? as u8))
                .collect::<Option<Vec<u8>>>(),
            _ => None,
        }
    });
    let bytes = bytes.ok_or_else(|| {
        error(
            span,
            "!dx.rootSignature must hold the bytes of a root signature, as [N x i8]",
        )
    })?;
    let at_node =
        |fault: Error| fault.map(&|diagnostic| (diagnostic.span, diagnostic.offset) = (span, None));
    let mut signature = RootSignature::read(&bytes, 0).map_err(at_node)?;
    signature.check().map_err(at_node)?;
    signature.place_at(span);
    Ok(signature)
}

struct Reader<'a> {
    module: &'a Module,
    found: Vec<Diagnostic>,
    /// Counted because nodes can be shared, so that a small module names very many.
    elements: usize,
}

impl Reader<'_> {
    fn report<T>(&mut self, node: MdId, message: impl Into<String>) -> Option<T> {
        if self.found.len() < limits::DIAGNOSTICS {
            let named = self
                .module
                .find_named_metadata("dx.rootsignatures")
                .map(|named| named.span);
            let span = Some(self.module.metadata.span(node))
                .filter(|&span| span != Span::NONE)
                .or(named);
            self.found.push(error(span.unwrap_or_default(), message));
        }
        None
    }

    fn integer(&self, operand: Option<MdId>) -> Option<u32> {
        u32::try_from(self.module.md_as_int(operand?)?).ok()
    }

    /// `!{ptr @function, !elements, i32 version}`
    fn record(&mut self, record: MdId) -> Option<Definition> {
        let module = self.module;
        let (function, list, number) = match *module.metadata.operands(record).unwrap_or(&[]) {
            [function, list] => (function, list, Some(Version::default() as u32)),
            [function, list, version] => (function, list, self.integer(version)),
            _ => {
                return self.report(
                    record,
                    "Invalid Root Signature metadata - expected function, signature, and version",
                );
            }
        };
        let function = match function.map(|function| module.metadata.as_constant(function)) {
            None if is_root_signature_module(module) => None,
            None => {
                return self.report(
                    record,
                    "Function associated with Root Signature definition is null",
                );
            }
            Some(None) => {
                return self.report(record, "First element of root signature is not a Value");
            }
            Some(Some(constant)) => Some(module.as_function(constant).or_else(|| {
                self.report(record, "First element of root signature is not a Function")
            })?),
        };
        let list = list.or_else(|| self.report(record, "Root Element mdnode is null"))?;
        let elements = module
            .metadata
            .operands(list)
            .or_else(|| self.report(record, "Root Element is not a metadata node"))?;
        let number = number
            .or_else(|| self.report(record, "Invalid RSDefNode value, expected constant int"))?;
        let version = Version::from_number(number)
            .or_else(|| self.report(record, format!("Invalid value for Version: {number}")));

        let mut signature = RootSignature::new(version.unwrap_or_default());
        signature.span = module.metadata.span(record);
        for element in self.elements(list, elements, false) {
            check_element(
                &element,
                signature.version,
                Strictness::Llvm,
                &mut self.found,
            );
            signature.add(element);
        }
        let is_gone = function.is_some_and(|function| module.functions[function].header.is_removed);
        (!is_gone).then_some(Definition {
            function,
            signature,
        })
    }

    /// The well-formed ones among the elements of a list, or among the ranges of a table.
    fn elements(
        &mut self,
        parent: MdId,
        operands: &[Option<MdId>],
        are_ranges: bool,
    ) -> Vec<Element> {
        let before = self.elements;
        self.elements = before.saturating_add(operands.len());
        if self.elements > limits::ROOT_SIGNATURE_ELEMENTS {
            if before <= limits::ROOT_SIGNATURE_ELEMENTS {
                self.report::<()>(parent, too_many_elements());
            }
            return Vec::new();
        }
        let read = |&operand: &Option<MdId>| match operand
            .and_then(|node| Some((node, self.module.metadata.operands(node)?)))
        {
            Some((node, operands)) => self.element(node, operands, are_ranges),
            None => self.report(parent, "Missing Root Element Metadata Node"),
        };
        operands.iter().filter_map(read).collect()
    }

    /// `!{!"tag", fields...}`, and after a table's fields its ranges.
    fn element(
        &mut self,
        node: MdId,
        operands: &[Option<MdId>],
        is_range: bool,
    ) -> Option<Element> {
        let module = self.module;
        let tag = operands.first().and_then(|&tag| module.md_as_text(tag?));
        let kind = match (tag, is_range) {
            (None, false) => self.report(node, "Invalid format for Root Element"),
            (None, true) => self.report(node, "Descriptor Range, first element is not a string"),
            (Some(tag), false) => Kind::roots()
                .find(|kind| {
                    tag.strip_prefix(if let Kind::Descriptor(_) = kind {
                        "Root"
                    } else {
                        ""
                    }) == Some(kind.keyword())
                })
                .or_else(|| {
                    self.report(node, format!("Invalid Root Signature Element: {tag:.80}"))
                }),
            (Some(tag), true) => Kind::ranges()
                .find(|kind| kind.keyword() == tag)
                .or_else(|| self.report(node, format!("Invalid Descriptor Range type: {tag:.80}"))),
        }?;
        let (fields, values) = (kind.all_fields(), &operands[1..]);
        let (name, fits) = match kind {
            Kind::RootFlags => ("RootFlags Element", false),
            Kind::Constants => ("RootConstants Element", false),
            Kind::Descriptor(_) => ("Root Descriptor Element", false),
            Kind::Table => ("Descriptor Table", values.len() > fields.len()),
            Kind::Range(_) => ("Descriptor Range", false),
            // LLVM 21's have no flags.
            Kind::StaticSampler => ("Static Sampler", values.len() + 1 == fields.len()),
        };
        if !fits && values.len() != fields.len() {
            return self.report(node, format!("Invalid format for {name}"));
        }

        let mut element = Element::new(kind, module.metadata.span(node));
        for (&field, &operand) in fields.iter().zip(values) {
            let value = match field.values() {
                Values::Float => operand
                    .and_then(|id| module.as_float(module.metadata.as_constant(id)?))
                    .map(|value| (value as f32).to_bits()),
                _ => self.integer(operand),
            };
            let value = value.or_else(|| {
                self.report(node, format!("Invalid value for {}", operand_name(field)))
            });
            element[field] = value.unwrap_or(element[field]);
        }
        if kind == Kind::Table {
            element.ranges = self.elements(node, &values[fields.len()..], true);
        }
        Some(element)
    }
}

/// What LLVM calls a field whose operand has the wrong type.
fn operand_name(field: Field) -> &'static str {
    match field {
        Field::RootFlags => "RootFlag",
        Field::DescriptorFlags => "Root Descriptor Flags",
        Field::Count => "Number of Descriptor in Range",
        Field::RangeFlags => "Descriptor Range Flags",
        Field::SamplerFlags => "Static Sampler Flags",
        _ => field.llvm_name(),
    }
}
