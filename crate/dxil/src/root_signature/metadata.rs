//! The metadata forms: LLVM's `!dx.rootsignatures`, and the `RTS0` bytes that DXC keeps in
//! `!dx.rootSignature`.

use ir::{ConstKind, FuncId, MdId, Module, Type, TypeId};
use rustc_hash::FxHashSet;
use source::{Diagnostic, Error, Result, Span, limits};

use super::element::Element;
use super::error::{error, too_many_elements};
use super::fields::Field;
use super::kind::Kind;
use super::rules::{Strictness, check_element};
use super::signature::RootSignature;
use super::values::Values;
use super::version::RootSignatureVersion as Version;
use crate::shader_info::names::{ROOT_SIGNATURES, SERIALIZED_ROOT_SIGNATURE};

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
        errors: Vec::new(),
        elements: 0,
    };
    let mut definitions = Vec::new();
    let mut owners = FxHashSet::default();
    for &record in module.named_operands(ROOT_SIGNATURES) {
        let Some(definition) = reader.record(record) else {
            continue;
        };
        if !owners.insert(definition.function) {
            reader.report(record, "this function already has a root signature");
        }
        definitions.push(definition);
    }
    Error::unless_empty(reader.errors)?;
    if let Some(signature) = read_serialized(module)? {
        definitions.push(Definition {
            function: None,
            signature,
        });
    }
    Ok(definitions)
}

/// Makes the data of an `RTS0` part the module's only root signature.
pub fn set_serialized(module: &mut Module, part: &[u8]) {
    let operand = module.md_bytes(part);
    let node = module.metadata.node(&[Some(operand)]);
    module.remove_named_metadata(ROOT_SIGNATURES);
    module.set_named_metadata(SERIALIZED_ROOT_SIGNATURE, vec![node]);
}

/// Moves the container's root signature out of the module, as the data of an `RTS0` part.
pub fn take_serialized(module: &mut Module) -> Result<Option<Vec<u8>>> {
    let signature = read_serialized(module)?;
    module.remove_named_metadata(SERIALIZED_ROOT_SIGNATURE);
    Ok(signature.map(|signature| signature.write()))
}

/// Whether the module is clang's output for `-T rootsig_1_1`: a root signature, and no shader.
pub fn is_root_signature_module(module: &Module) -> bool {
    module
        .triple
        .as_deref()
        .is_some_and(|triple| triple.starts_with("dxil") && triple.ends_with("-rootsignature"))
}

/// The root signature in `!dx.rootSignature`, which is the container's.
fn read_serialized(module: &Module) -> Result<Option<RootSignature>> {
    let Some(&node) = module.named_operands(SERIALIZED_ROOT_SIGNATURE).first() else {
        return Ok(None);
    };
    let span = module.metadata.span(node);
    let Some(bytes) = serialized_bytes(module, node) else {
        let message = "!dx.rootSignature must hold the bytes of a root signature, as [N x i8]";
        return Err(error(span, message).into());
    };
    let move_to_node = |fault: Error| {
        fault.map(&|diagnostic| {
            diagnostic.span = span;
            diagnostic.offset = None;
        })
    };
    let mut signature = RootSignature::read(&bytes, 0).map_err(move_to_node)?;
    signature.check().map_err(move_to_node)?;
    signature.place_at(span);
    Ok(Some(signature))
}

/// The bytes of `!{[N x i8] c"..."}`.
fn serialized_bytes(module: &Module, node: MdId) -> Option<Vec<u8>> {
    let operand = module.metadata.operand(node, 0)?;
    let array = &module.constants[module.metadata.as_constant(operand)?];
    match (&module.types[array.ty], &array.kind) {
        (Type::Array { element, .. }, ConstKind::Aggregate(bytes)) if *element == TypeId::I8 => {
            bytes
                .iter()
                .map(|&byte| Some(module.as_int(byte)? as u8))
                .collect()
        }
        _ => None,
    }
}

/// Where a list of elements stands.
#[derive(Clone, Copy)]
enum Level {
    Root,
    Table,
}

/// Reads `!dx.rootsignatures`. Its messages are LLVM's, which LLVM's tests look for.
struct Reader<'a> {
    module: &'a Module,
    errors: Vec<Diagnostic>,
    /// Elements are counted because nodes can be shared, so that a small module names very many.
    elements: usize,
}

impl Reader<'_> {
    fn report(&mut self, node: MdId, message: impl Into<String>) {
        if self.errors.len() >= limits::DIAGNOSTICS {
            return;
        }
        let mut span = self.module.metadata.span(node);
        if span == Span::NONE
            && let Some(named) = self.module.find_named_metadata(ROOT_SIGNATURES)
        {
            span = named.span;
        }
        self.errors.push(error(span, message));
    }

    /// Reports a fault that leaves nothing to read in `node`.
    fn refuse<T>(&mut self, node: MdId, message: impl Into<String>) -> Option<T> {
        self.report(node, message);
        None
    }

    fn integer(&self, operand: Option<MdId>) -> Option<u32> {
        u32::try_from(self.module.md_as_int(operand?)?).ok()
    }

    fn float_bits(&self, operand: Option<MdId>) -> Option<u32> {
        let constant = self.module.metadata.as_constant(operand?)?;
        Some((self.module.as_float(constant)? as f32).to_bits())
    }

    /// Reads `!{ptr @function, !elements, i32 version}`.
    fn record(&mut self, record: MdId) -> Option<Definition> {
        let module = self.module;
        let (function, list, number) = match *module.metadata.operands(record).unwrap_or(&[]) {
            [function, list] => (function, list, Some(Version::default() as u32)),
            [function, list, version] => (function, list, self.integer(version)),
            _ => {
                let message = "Invalid Root Signature metadata - \
                               expected function, signature, and version";
                return self.refuse(record, message);
            }
        };
        let function = match function {
            None if is_root_signature_module(module) => None,
            operand => Some(self.function(record, operand)?),
        };
        let Some(list) = list else {
            return self.refuse(record, "Root Element mdnode is null");
        };
        let Some(elements) = module.metadata.operands(list) else {
            return self.refuse(record, "Root Element is not a metadata node");
        };
        let Some(number) = number else {
            return self.refuse(record, "Invalid RSDefNode value, expected constant int");
        };
        let version = Version::from_number(number).unwrap_or_else(|| {
            self.report(record, format!("Invalid value for Version: {number}"));
            Version::default()
        });

        let mut signature = RootSignature::new(version);
        signature.span = module.metadata.span(record);
        for element in self.elements(list, elements, Level::Root) {
            check_element(&element, version, Strictness::Llvm, &mut self.errors);
            signature.add(element);
        }
        if function.is_some_and(|function| module.functions[function].header.is_removed) {
            return None;
        }
        Some(Definition {
            function,
            signature,
        })
    }

    /// The function that the first operand of a record names.
    fn function(&mut self, record: MdId, operand: Option<MdId>) -> Option<FuncId> {
        let Some(operand) = operand else {
            let message = "Function associated with Root Signature definition is null";
            return self.refuse(record, message);
        };
        let Some(constant) = self.module.metadata.as_constant(operand) else {
            return self.refuse(record, "First element of root signature is not a Value");
        };
        let Some(function) = self.module.as_function(constant) else {
            return self.refuse(record, "First element of root signature is not a Function");
        };
        Some(function)
    }

    /// The well-formed ones among the elements of a list, or among the ranges of a table.
    fn elements(&mut self, parent: MdId, operands: &[Option<MdId>], level: Level) -> Vec<Element> {
        let before = self.elements;
        self.elements = before.saturating_add(operands.len());
        if self.elements > limits::ROOT_SIGNATURE_ELEMENTS {
            if before <= limits::ROOT_SIGNATURE_ELEMENTS {
                self.report(parent, too_many_elements());
            }
            return Vec::new();
        }
        let mut elements = Vec::new();
        for &operand in operands {
            if let Some(node) = operand
                && let Some(operands) = self.module.metadata.operands(node)
            {
                elements.extend(self.element(node, operands, level));
            } else {
                self.report(parent, "Missing Root Element Metadata Node");
            }
        }
        elements
    }

    /// The kind that an element's first operand names.
    fn kind(&mut self, node: MdId, operands: &[Option<MdId>], level: Level) -> Option<Kind> {
        let module = self.module;
        let Some(tag) = operands.first().and_then(|&tag| module.md_as_text(tag?)) else {
            let message = match level {
                Level::Root => "Invalid format for Root Element",
                Level::Table => "Descriptor Range, first element is not a string",
            };
            return self.refuse(node, message);
        };
        let is_named = |kind: &Kind| kind.has_tag(&tag);
        let (kind, what) = match level {
            Level::Root => (Kind::roots().find(is_named), "Root Signature Element"),
            Level::Table => (Kind::ranges().find(is_named), "Descriptor Range type"),
        };
        kind.or_else(|| self.refuse(node, format!("Invalid {what}: {tag:.80}")))
    }

    /// Reads `!{!"tag", fields...}`, and after a table's fields its ranges.
    fn element(&mut self, node: MdId, operands: &[Option<MdId>], level: Level) -> Option<Element> {
        let kind = self.kind(node, operands, level)?;
        let fields = kind.all_fields();
        let values = &operands[1..];
        let has_right_count = match kind {
            Kind::Table => values.len() >= fields.len(),
            // LLVM 21's have no flags.
            Kind::StaticSampler if values.len() + 1 == fields.len() => true,
            _ => values.len() == fields.len(),
        };
        if !has_right_count {
            return self.refuse(node, format!("Invalid format for {}", element_name(kind)));
        }

        let mut element = Element::new(kind, self.module.metadata.span(node));
        for (&field, &operand) in fields.iter().zip(values) {
            let value = match field.values() {
                Values::Float => self.float_bits(operand),
                _ => self.integer(operand),
            };
            match value {
                Some(value) => element[field] = value,
                None => self.report(node, format!("Invalid value for {}", operand_name(field))),
            }
        }
        if kind == Kind::Table {
            element.ranges = self.elements(node, &values[fields.len()..], Level::Table);
        }
        Some(element)
    }
}

/// What LLVM calls an element that has the wrong number of operands.
fn element_name(kind: Kind) -> &'static str {
    match kind {
        Kind::RootFlags => "RootFlags Element",
        Kind::Constants => "RootConstants Element",
        Kind::Descriptor(_) => "Root Descriptor Element",
        Kind::Table => "Descriptor Table",
        Kind::Range(_) => "Descriptor Range",
        Kind::StaticSampler => "Static Sampler",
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
