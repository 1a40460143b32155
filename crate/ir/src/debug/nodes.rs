//! Makes and reads debug nodes by the labels of their fields.

use std::iter::successors;

use source::{DebugLocation, Span, limits};

use super::schema::{LOCATION, SUBPROGRAM};
use crate::ids::{MdId, Symbol};
use crate::metadata::{MdField, Metadata};
use crate::module::Module;

/// The value of a field of a new node.
#[derive(Clone, Copy)]
pub enum Argument<'a> {
    /// `None` leaves the field out.
    Node(Option<MdId>),
    String(&'a str),
    Number(u64),
    /// A keyword, such as `DW_TAG_member` or `true`.
    Word(&'a str),
}

impl From<MdId> for Argument<'_> {
    fn from(node: MdId) -> Self {
        Argument::Node(Some(node))
    }
}

/// The `!DILocation` that a span carries.
pub fn location_of(span: Span) -> Option<MdId> {
    span.location.map(|location| MdId::new(location.index()))
}

pub fn with_location(span: Span, location: Option<MdId>) -> Span {
    let location = location.map(|node| DebugLocation::new(node.index()));
    Span { location, ..span }
}

impl Module {
    /// Whether it is a debug node of this kind, such as `DIFile`.
    pub fn is_debug_node(&self, id: MdId, name: &str) -> bool {
        matches!(self.metadata[id], Metadata::Specialized { kind, .. } if self.symbols.is(kind, name))
    }

    /// The fields of a debug node. Other metadata has none.
    pub fn debug_fields(&self, id: MdId) -> &[(Option<Symbol>, MdField)] {
        match &self.metadata[id] {
            Metadata::Specialized { fields, .. } => fields,
            _ => &[],
        }
    }

    pub fn debug_field(&self, id: MdId, label: &str) -> Option<MdField> {
        let is_it = |found: Option<Symbol>| found.is_some_and(|it| self.symbols.is(it, label));
        let mut fields = self.debug_fields(id).iter();
        fields.find(|field| is_it(field.0)).map(|field| field.1)
    }

    pub fn debug_reference(&self, id: MdId, label: &str) -> Option<MdId> {
        match self.debug_field(id, label)? {
            MdField::Node(node) => Some(node),
            _ => None,
        }
    }

    pub fn debug_number(&self, id: MdId, label: &str) -> Option<u64> {
        match self.debug_field(id, label)? {
            MdField::Text(text) => self.symbols.text(text).parse().ok(),
            _ => None,
        }
    }

    /// A debug node, which equal ones share.
    pub fn debug_node(&mut self, kind: &str, fields: &[(&str, Argument)]) -> MdId {
        let contents = self.debug_contents(kind, fields, false);
        self.metadata.intern(contents)
    }

    pub fn distinct_debug_node(&mut self, kind: &str, fields: &[(&str, Argument)]) -> MdId {
        let contents = self.debug_contents(kind, fields, true);
        let id = self.metadata.reserve();
        self.metadata.define(id, contents);
        id
    }

    fn debug_contents(
        &mut self,
        kind: &str,
        arguments: &[(&str, Argument)],
        is_distinct: bool,
    ) -> Metadata {
        let mut fields = Vec::with_capacity(arguments.len());
        for &(label, argument) in arguments {
            if let Some(value) = self.debug_value(argument) {
                let label = (!label.is_empty()).then(|| self.symbols.intern(label));
                fields.push((label, value));
            }
        }
        Metadata::Specialized {
            kind: self.symbols.intern(kind),
            fields: fields.into(),
            is_distinct,
        }
    }

    fn debug_value(&mut self, argument: Argument) -> Option<MdField> {
        Some(match argument {
            Argument::Node(node) => MdField::Node(node?),
            Argument::String(text) => MdField::String(self.symbols.intern(text)),
            Argument::Number(number) => MdField::Text(self.symbols.intern(number.to_string())),
            Argument::Word(word) => MdField::Text(self.symbols.intern(word)),
        })
    }

    /// Sets a field of a node in place, for all that refer to it.
    pub fn set_debug_field(&mut self, id: MdId, label: &str, argument: Argument) {
        let label = Some(self.symbols.intern(label));
        let value = self.debug_value(argument);
        let mut contents = self.metadata[id].clone();
        if let Metadata::Specialized { fields, .. } = &mut contents {
            let others = fields.iter().copied().filter(|field| field.0 != label);
            *fields = others.chain(value.map(|value| (label, value))).collect();
        }
        self.metadata.define(id, contents);
    }

    /// A `!DILocation` in code that was not inlined.
    pub fn debug_location(&mut self, line: u32, column: u32, scope: MdId) -> MdId {
        let fields = location_fields(line.into(), column.into(), Some(scope), None);
        self.debug_node(LOCATION, &fields)
    }

    /// A location, and then those of the calls that it was inlined through. A circle ends it too.
    pub fn inlining_chain(&self, location: MdId) -> impl Iterator<Item = MdId> {
        let call_of = |&location: &MdId| self.debug_reference(location, "inlinedAt");
        successors(Some(location), call_of).take(self.metadata.count())
    }

    /// The subprogram around a location, a variable or a lexical block.
    pub fn subprogram_of(&self, node: MdId) -> Option<MdId> {
        successors(Some(node), |&node| self.debug_reference(node, "scope"))
            .take(limits::DEBUG_SCOPES)
            .find(|&scope| self.is_debug_node(scope, SUBPROGRAM))
    }
}

/// The fields of a `!DILocation`. A column past 16 bits is unknown, as in LLVM.
pub(super) fn location_fields(
    line: u64,
    column: u64,
    scope: Option<MdId>,
    call: Option<MdId>,
) -> [(&'static str, Argument<'static>); 4] {
    let column = if column > u16::MAX.into() { 0 } else { column };
    [
        ("line", Argument::Number(line)),
        ("column", Argument::Number(column)),
        ("scope", Argument::Node(scope)),
        ("inlinedAt", Argument::Node(call)),
    ]
}
