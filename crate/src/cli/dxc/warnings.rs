//! Which warnings are shown, and which stop the compilation.

use source::{Code, Diagnostic, Error, Result, Severity};

/// DXC's names for the warnings that have another code here.
const DXC_NAMES: &[(&str, Code)] = &[
    ("conversion", Code::Truncation),
    ("conversion", Code::Narrowing),
    ("conversion", Code::ChangedConstant),
    ("constant-conversion", Code::ChangedConstant),
    ("literal-conversion", Code::ChangedConstant),
    ("array-bounds", Code::OutOfBounds),
    ("parentheses", Code::AssignedCondition),
    ("unused", Code::UnusedValue),
    ("unused-comparison", Code::UnusedValue),
    ("parameter-usage", Code::Uninitialized),
    ("sometimes-uninitialized", Code::Uninitialized),
    ("ignored-attributes", Code::Ignored),
    ("unknown-attributes", Code::Ignored),
    ("macro-redefined", Code::Redefined),
];

/// Advice that DXC does not give, which must not fail a build that it passes.
const NEVER_FATAL: [Code; 2] = [Code::RootSignature, Code::EndlessLoop];

/// A choice about the warnings that one name stands for.
struct Choice {
    name: String,
    is_on: bool,
}

#[derive(Default)]
pub struct Warnings {
    pub are_hidden: bool,
    pub are_fatal: bool,
    /// The warnings that are shown or not by name.
    shown: Vec<Choice>,
    /// The warnings that are fatal or not by name, whatever the others are.
    fatal: Vec<Choice>,
}

impl Warnings {
    /// Takes what follows `-W`. A warning that we do not have needs nothing done.
    pub fn choose(&mut self, choice: &str) {
        let (is_on, name) = match choice.strip_prefix("no-") {
            Some(name) => (false, name),
            None => (true, choice),
        };
        if name == "error" {
            self.are_fatal = is_on;
        } else if name == "everything" {
            self.are_hidden = !is_on;
        } else if let Some(name) = name.strip_prefix("error=") {
            let name = name.into();
            self.fatal.push(Choice { name, is_on });
        } else {
            let name = name.into();
            self.shown.push(Choice { name, is_on });
        }
    }

    fn is_shown(&self, diagnostic: &Diagnostic) -> bool {
        let is_hidden = self.are_hidden || last_choice(&self.shown, diagnostic) == Some(false);
        diagnostic.severity == Severity::Error || !is_hidden
    }

    fn is_fatal(&self, warning: &Diagnostic) -> bool {
        let is_advice = NEVER_FATAL.iter().any(|&code| warning.is(code));
        last_choice(&self.fatal, warning).unwrap_or(self.are_fatal && !is_advice)
    }

    /// The warnings to show. It fails if any of them is fatal, or is an error already.
    pub fn judge(&self, diagnostics: &[Diagnostic]) -> Result<Vec<Diagnostic>> {
        let mut errors = Vec::new();
        let mut warnings = Vec::new();
        for diagnostic in diagnostics.iter().filter(|found| self.is_shown(found)) {
            let mut diagnostic = diagnostic.clone();
            if diagnostic.severity == Severity::Error || self.is_fatal(&diagnostic) {
                diagnostic.severity = Severity::Error;
                errors.push(diagnostic);
            } else {
                warnings.push(diagnostic);
            }
        }
        Error::unless_empty(errors).map_err(|error| error.with_warnings(&warnings))?;
        Ok(warnings)
    }
}

/// What the last of `choices` that names this warning says.
fn last_choice(choices: &[Choice], warning: &Diagnostic) -> Option<bool> {
    let names_it = |choice: &&Choice| {
        let is_dxc_name = |&(name, code): &(&str, Code)| name == choice.name && warning.is(code);
        choice.name == warning.code || DXC_NAMES.iter().any(is_dxc_name)
    };
    choices.iter().rfind(names_it).map(|choice| choice.is_on)
}
