//! How a broken rule is recorded, and what it points at.

use source::Code;
use std::ops::RangeInclusive;

use super::Validator;
use dxil::{Entry, Resource, SignatureElement, unmangled};
use ir::{FuncId, GlobalId, InstId};
use source::limits;
use source::{Diagnostic, Span};

/// Microsoft's name for a rule.
pub type Rule = &'static str;

pub struct Finding {
    pub diagnostic: Diagnostic,
    /// For a module without a source, in which a span says nothing.
    pub instruction: Option<(FuncId, InstId)>,
}

#[derive(Clone, Copy)]
pub enum Place<'a> {
    At(Span),
    Instruction(FuncId, InstId),
    Function(FuncId),
    Global(GlobalId),
    Entry(&'a Entry),
    Resource(&'a Resource),
    Element(&'a SignatureElement),
}

impl Validator<'_> {
    /// Records that the current place breaks `rule`. What follows a line break in `message` is the
    /// remedy.
    pub(super) fn report(&mut self, rule: Rule, message: &str) {
        if self.findings.len() >= limits::DIAGNOSTICS {
            return;
        }
        let module = self.module;
        let mut instruction = None;
        let (span, subject) = match self.place {
            Place::At(span) => (span, String::new()),
            Place::Instruction(id, inst) => {
                instruction = Some((id, inst));
                let function = &module.functions[id];
                let span = function
                    .body
                    .as_ref()
                    .map(|body| body[inst].span)
                    .filter(|&span| span != Span::NONE);
                (span.unwrap_or(function.header.span), String::new())
            }
            Place::Function(id) => (
                module.functions[id].header.span,
                format!("@{}: ", plain(&module.function_name(id))),
            ),
            Place::Global(id) => (
                module.globals[id].header.span,
                format!("@{}: ", plain(&module.global_name(id))),
            ),
            Place::Entry(entry) => {
                let span = if entry.span == Span::NONE {
                    module.functions[entry.function].header.span
                } else {
                    entry.span
                };
                (
                    span,
                    format!("{} shader `{}`: ", entry.stage.name(), plain(&entry.name)),
                )
            }
            Place::Resource(resource) => (resource.span, describe(resource) + ": "),
            Place::Element(element) => (element.span, format!("element `{}`: ", element.name)),
        };
        let (message, help) = message
            .split_once('\n')
            .map_or((message, None), |(message, help)| (message, Some(help)));
        let mut diagnostic = Diagnostic::error(Code::Rule(rule), subject + message).at(span);
        diagnostic.help = help.map(String::from);
        let is_repeat =
            |last: &Finding| last.diagnostic == diagnostic && last.instruction == instruction;
        if !self.findings.last().is_some_and(is_repeat) {
            self.findings.push(Finding {
                diagnostic,
                instruction,
            });
        }
    }

    /// Reports `rule` unless it `holds`, and gives `holds` back.
    pub(super) fn require(&mut self, holds: bool, rule: Rule, message: &str) -> bool {
        if !holds {
            self.report(rule, message);
        }
        holds
    }

    pub(super) fn require_within(
        &mut self,
        value: u64,
        range: RangeInclusive<u64>,
        rule: Rule,
        what: &str,
    ) {
        match (*range.start(), *range.end()) {
            _ if range.contains(&value) => {}
            (0, most) => self.report(
                rule,
                &format!("{what} is {value}, and may be at most {most}"),
            ),
            (least, u64::MAX) => self.report(
                rule,
                &format!("{what} is {value}, and must be at least {least}"),
            ),
            (least, most) if least == most => {
                self.report(rule, &format!("{what} is {value}, and must be {most}"))
            }
            (least, most) => self.report(
                rule,
                &format!("{what} is {value}, and must be from {least} to {most}"),
            ),
        }
    }

    /// Requires `index` to be that of one of `count` things.
    pub(super) fn require_below(&mut self, index: u64, count: u64, rule: Rule, what: &str) -> bool {
        if index >= count {
            self.report(
                rule,
                &format!("{what} is {index}, and must be less than {count}"),
            );
        }
        index < count
    }
}

/// A name as the HLSL had it.
pub fn plain(name: &str) -> String {
    String::from_utf8_lossy(unmangled(name.as_bytes())).into()
}

/// A resource as a message names it. DXC leaves the names out of the DXIL part.
pub fn describe(resource: &Resource) -> String {
    let class = resource.properties.class;
    let register = resource.lower_bound;
    let space = resource.space;
    let name = if resource.name.is_empty() {
        String::new()
    } else {
        format!(" `{}`", resource.name)
    };
    match register {
        u32::MAX => format!("{}{name}", class.name()),
        _ => format!(
            "{}{name} at {}{register}, space {space}",
            class.name(),
            class.letter()
        ),
    }
}
