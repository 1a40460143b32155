//! Reads metadata nodes as records, with errors that say which operand of what is wrong.

use ir::{ConstId, FuncId, MdId, Metadata, Module, TypeId};
use source::{Code, Diagnostic, Error, Result, Span, fail, limits};

/// No record of DXIL's lies deeper.
const DEEPEST_RECORD: u32 = 8;

/// What a node counts for [`limits::METADATA_PARTS`], besides its operands.
const PARTS_OF_NODE: usize = 8;

/// The operands of a node.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    module: &'a Module,
    operands: &'a [Option<MdId>],
    /// What the node is, as a message names it.
    what: &'static str,
    pub span: Span,
}

/// One operand of a node. Past the end it reads as `null`.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    node: Fields<'a>,
    index: usize,
}

impl<'a> Fields<'a> {
    /// The node `id`. `outer` is where an error points if the node has no line of its own.
    pub fn of(module: &'a Module, id: MdId, what: &'static str, outer: Span) -> Result<Fields<'a>> {
        let span = match module.metadata.span(id) {
            Span::NONE => outer,
            own => own,
        };
        let empty = Fields {
            module,
            operands: &[],
            what,
            span,
        };
        let operands = module
            .metadata
            .operands(id)
            .ok_or_else(|| empty.error("must be a plain node"))?;
        Ok(Fields { operands, ..empty })
    }

    /// The nodes of `!name`; none if it is absent.
    pub fn named(module: &'a Module, name: &str, what: &'static str) -> Result<Vec<Fields<'a>>> {
        let Some(named) = module.find_named_metadata(name) else {
            return Ok(Vec::new());
        };
        let mut budget = limits::METADATA_PARTS;
        let fits = |&id: &MdId| count_parts(module, id, DEEPEST_RECORD, &mut budget);
        if !named.operands.iter().all(fits) {
            let message = format!(
                "!{name} has more than {} parts when it is written out",
                limits::METADATA_PARTS
            );
            return fail(Code::Limit, named.span, message);
        }
        named
            .operands
            .iter()
            .map(|&id| Fields::of(module, id, what, named.span))
            .collect()
    }

    /// An error whose message goes on from the node's description.
    pub fn error(&self, predicate: &str) -> Error {
        let message = format!("{} {predicate}", self.what);
        Diagnostic::error(Code::Rule("Meta.WellFormed"), message)
            .at(self.span)
            .into()
    }

    pub fn count(&self) -> usize {
        self.operands.len()
    }

    /// Refuses a node that does not have `count` operands.
    pub fn exactly(self, count: usize) -> Result<Fields<'a>> {
        match self.count() {
            found if found == count => Ok(self),
            found => Err(self.error(&format!("has {found} operands, and must have {count}"))),
        }
    }

    pub fn at(&self, index: usize) -> Field<'a> {
        Field { node: *self, index }
    }

    pub fn all(self) -> impl Iterator<Item = Field<'a>> {
        (0..self.count()).map(move |index| self.at(index))
    }

    pub fn int(&self, index: usize) -> Result<u32> {
        self.at(index).int()
    }

    pub fn three_ints(&self) -> Result<[u32; 3]> {
        Ok([self.int(0)?, self.int(1)?, self.int(2)?])
    }

    /// Its operands as pairs of a number and a value.
    pub fn tags(&self) -> Result<Vec<(u32, Field<'a>)>> {
        if !self.count().is_multiple_of(2) {
            return Err(self.error("must hold pairs of a tag and a value"));
        }
        (0..self.count())
            .step_by(2)
            .map(|index| Ok((self.int(index)?, self.at(index + 1))))
            .collect()
    }
}

/// Takes the parts of `id` from `budget`, and tells whether they fit. A reader copies a node each
/// time that it is named.
fn count_parts(module: &Module, id: MdId, depth: u32, budget: &mut usize) -> bool {
    let operands = match module.metadata.operands(id) {
        Some(operands) if depth > 0 => operands,
        _ => &[],
    };
    let parts = match module.metadata[id] {
        Metadata::String(text) => module.symbols.bytes(text).len(),
        Metadata::Constant(constant) => module.const_operands(constant).len(),
        _ => PARTS_OF_NODE + operands.len(),
    };
    if parts > *budget {
        return false;
    }
    *budget -= parts;
    let mut children = operands.iter().flatten();
    children.all(|&child| count_parts(module, child, depth - 1, budget))
}

impl<'a> Field<'a> {
    fn id(&self) -> Option<MdId> {
        *self.node.operands.get(self.index)?
    }

    pub fn is_null(&self) -> bool {
        self.id().is_none()
    }

    /// The error for an operand that is not what is `expected`.
    pub fn must_be(&self, expected: &str) -> Error {
        self.node.error(&format!(
            "must have {expected} as operand {}",
            self.index + 1
        ))
    }

    /// The error for a value whose tag means nothing.
    pub fn unknown_tag(&self, tag: u32) -> Error {
        self.node.error(&format!("has the unknown tag {tag}"))
    }

    pub fn constant(&self) -> Result<ConstId> {
        self.id()
            .and_then(|id| self.node.module.metadata.as_constant(id))
            .ok_or_else(|| self.must_be("a constant"))
    }

    pub fn wide_int(&self) -> Result<u64> {
        self.id()
            .and_then(|id| self.node.module.md_as_int(id))
            .ok_or_else(|| self.must_be("an integer"))
    }

    /// An integer of any type, cut to 32 bits.
    pub fn int(&self) -> Result<u32> {
        Ok(self.wide_int()? as u32)
    }

    pub fn flag(&self) -> Result<bool> {
        Ok(self.wide_int()? != 0)
    }

    pub fn float(&self) -> Result<f32> {
        let value = self.node.module.as_float(self.constant()?);
        Ok(value.ok_or_else(|| self.must_be("a float"))? as f32)
    }

    pub fn text(&self) -> Result<String> {
        let text = self.id().and_then(|id| self.node.module.md_as_text(id));
        Ok(text.ok_or_else(|| self.must_be("a string"))?.into())
    }

    pub fn function(&self) -> Result<FuncId> {
        let module = self.node.module;
        if let Ok(constant) = self.constant()
            && let Some(function) = module.as_function(constant)
            && !module.functions[function].header.is_removed
        {
            return Ok(function);
        }
        Err(self.must_be("a function"))
    }

    /// The elements of a constant array of `element`; none for `zeroinitializer`.
    pub fn array(&self, element: TypeId) -> Result<Vec<u32>> {
        let module = self.node.module;
        let array = self.constant()?;
        let wrong = || self.must_be("an array of integers");
        if !module.types.is_aggregate(module.constants[array].ty) || module.is_undefined(array) {
            return Err(wrong());
        }
        let read = |&member: &ConstId| match module.as_int(member) {
            Some(number) if module.constants[member].ty == element => Ok(number as u32),
            _ => Err(wrong()),
        };
        module.const_operands(array).iter().map(read).collect()
    }

    /// A node, which messages call `what`.
    pub fn node(&self, what: &'static str) -> Result<Fields<'a>> {
        let module = self.node.module;
        match self.id() {
            Some(id) if module.metadata.operands(id).is_some() => {
                Fields::of(module, id, what, self.node.span)
            }
            _ => Err(self.must_be("a node")),
        }
    }

    /// A node, for which `null` stands if it is empty.
    pub fn list(&self, what: &'static str) -> Result<Fields<'a>> {
        if self.is_null() {
            Ok(Fields {
                operands: &[],
                what,
                ..self.node
            })
        } else {
            self.node(what)
        }
    }
}
