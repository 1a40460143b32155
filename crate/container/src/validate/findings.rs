//! How a broken rule is recorded, and what it points at.

use std::ops::RangeInclusive;

use super::validator::{Finding, Place, Validator};
use dxil::{Resource, unmangled};
use source::{Code, Diagnostic, Span, limits};

/// Microsoft's name for a rule.
pub type Rule = &'static str;

impl Validator<'_> {
    /// Records that the current place breaks `rule`.
    pub(super) fn report(&mut self, rule: Rule, message: &str) {
        self.record(Diagnostic::error(Code::Rule(rule), message));
    }

    /// Records that the current place breaks `rule`, with the remedy.
    pub(super) fn report_with_help(&mut self, rule: Rule, message: &str, help: &str) {
        self.record(Diagnostic::error(Code::Rule(rule), message).help(help));
    }

    /// Points a diagnostic at the current place, and keeps it unless it repeats the last one.
    pub(super) fn record(&mut self, mut diagnostic: Diagnostic) {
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
        diagnostic.message.insert_str(0, &subject);
        let diagnostic = diagnostic.at(span);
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
