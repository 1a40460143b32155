//! The options and commands that a remedy names, which each interface spells in its own way.

use strum::IntoStaticStr;

/// Who reads a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interface {
    /// Options are flags, such as `--max-steps`.
    CommandLine,
    /// Options are properties, such as `maxSteps`.
    JavaScript,
    /// Options are DXC's flags, such as `-HV`.
    Dxc,
}

/// An option that a remedy can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Setting {
    Dialect,
    Inputs,
    Outputs,
    RootSignatureVersion,
    ValidatorVersion,
    MaxInstructions,
    MaxSteps,
    Language,
    Profile,
    Entry,
    IncludeDirectory,
    HlslVersion,
    #[strum(serialize = "enable-16bit-types")]
    Enable16BitTypes,
    Stage,
    Override,
    Bindings,
    Varyings,
}

/// A command that a remedy can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    Compile,
    ListPasses,
    Disassemble,
    Inspect,
    Validate,
    Sign,
    RootSignature,
    Run,
    StartingPipeline,
}

/// What to give or to run, to get past a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Suggestion {
    /// An option, with its value if one is known.
    Set(Setting, Option<String>),
    /// A command.
    Use(Command),
}

impl Setting {
    /// The option's name, without dashes in front.
    pub fn name(self, interface: Interface) -> String {
        let flag: &str = self.into();
        match interface {
            Interface::CommandLine => flag.into(),
            Interface::Dxc => self.dxc_flag().unwrap_or(flag).into(),
            Interface::JavaScript if self == Setting::IncludeDirectory => {
                "includeDirectories".into()
            }
            Interface::JavaScript if self == Setting::Override => "overrides".into(),
            Interface::JavaScript => {
                let mut words = flag.split('-');
                let first = words.next().unwrap_or_default().to_owned();
                words.fold(first, |name, word| {
                    name + &word[..1].to_uppercase() + &word[1..]
                })
            }
        }
    }

    /// DXC's flag for it, if DXC has one.
    fn dxc_flag(self) -> Option<&'static str> {
        match self {
            Setting::Profile => Some("T"),
            Setting::Entry => Some("E"),
            Setting::IncludeDirectory => Some("I"),
            Setting::HlslVersion => Some("HV"),
            Setting::Enable16BitTypes | Setting::ValidatorVersion => Some(self.into()),
            _ => None,
        }
    }
}

impl Command {
    fn spelling(self, interface: Interface) -> &'static str {
        let (command, function) = match self {
            Command::Compile => ("dxil-prep compile", "compile()"),
            Command::ListPasses => ("dxil-prep compile --print-pipeline", "trace()"),
            Command::Disassemble => ("dxil-prep disassemble", "disassemble()"),
            Command::Inspect => ("dxil-prep inspect", "inspect()"),
            Command::Validate => ("dxil-prep validate", "validate()"),
            Command::Sign => ("dxil-prep sign", "sign()"),
            Command::RootSignature => ("dxil-prep root-signature", "compileRootSignature()"),
            Command::Run => ("dxil-prep run SHADER --pipeline FILE", "run()"),
            Command::StartingPipeline => ("dxil-prep run SHADER", "startingPipeline()"),
        };
        match interface {
            Interface::CommandLine | Interface::Dxc => command,
            Interface::JavaScript => function,
        }
    }
}

impl Suggestion {
    /// The suggestion as it is typed.
    pub fn spelling(&self, interface: Interface) -> String {
        let (name, value) = match self {
            Suggestion::Use(command) => return format!("`{}`", command.spelling(interface)),
            Suggestion::Set(setting, _)
                if interface == Interface::Dxc && setting.dxc_flag().is_none() =>
            {
                let flag = self.spelling(Interface::CommandLine);
                return format!("`dxil-prep compile {flag}`");
            }
            Suggestion::Set(Setting::Override, Some(pair))
                if interface == Interface::JavaScript =>
            {
                return format!("overrides: {{ {} }}", pair.replace('=', ": "));
            }
            Suggestion::Set(Setting::Varyings, Some(list))
                if interface == Interface::JavaScript =>
            {
                return format!("varyings: [{list}]");
            }
            Suggestion::Set(setting, value) => (setting.name(interface), value),
        };
        match (interface, value) {
            (Interface::CommandLine, None) => format!("--{name}"),
            (Interface::CommandLine, Some(value)) => format!("--{name} {}", shell_word(value)),
            (Interface::Dxc, None) => format!("-{name}"),
            (Interface::Dxc, Some(value)) => format!("-{name} {}", shell_word(value)),
            (Interface::JavaScript, None) => name,
            (Interface::JavaScript, Some(value)) => format!("{name}: {value:?}"),
        }
    }
}

/// Quotes a value where a shell would split or expand it.
fn shell_word(value: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_,.:=".contains(c);
    if !value.is_empty() && value.chars().all(is_plain) {
        value.into()
    } else if value.chars().all(|c| is_plain(c) || c == ' ') {
        // Windows' shell knows only these quotes.
        format!("\"{value}\"")
    } else {
        format!("'{}'", value.replace('\'', r"'\''"))
    }
}

/// A remedy in words, followed by what it suggests.
pub fn spell_remedy(advice: &str, suggestions: &[Suggestion], interface: Interface) -> String {
    let Some((first, rest)) = suggestions.split_first() else {
        return advice.into();
    };
    let mut remedy = format!("{advice}: {}", first.spelling(interface));
    for suggestion in rest {
        remedy += match (suggestion, interface) {
            (Suggestion::Use(_), _) => ", then ",
            (Suggestion::Set(..), Interface::CommandLine | Interface::Dxc) => " ",
            (Suggestion::Set(..), Interface::JavaScript) => ", ",
        };
        remedy += &suggestion.spelling(interface);
    }
    remedy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_interface_spells_options_its_own_way() {
        let suggestions = [
            Suggestion::Set(Setting::Inputs, Some("int A,B".into())),
            Suggestion::Set(Setting::Outputs, Some("$(it's)".into())),
            Suggestion::Set(Setting::MaxSteps, None),
        ];
        let spelled = |interface| spell_remedy("give", &suggestions, interface);
        assert_eq!(
            spelled(Interface::CommandLine),
            r#"give: --inputs "int A,B" --outputs '$(it'\''s)' --max-steps"#
        );
        assert_eq!(
            spelled(Interface::JavaScript),
            r#"give: inputs: "int A,B", outputs: "$(it's)", maxSteps"#
        );
    }
}
