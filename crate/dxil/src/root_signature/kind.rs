//! The kinds of element that a root signature has.

use crate::ResourceClass as Class;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    RootFlags,
    Constants,
    Descriptor(Class),
    Table,
    Range(Class),
    StaticSampler,
}

impl Kind {
    /// The kinds of root parameter, in the order that `RTS0` numbers them.
    pub const PARAMETERS: [Kind; 5] = [
        Kind::Table,
        Kind::Constants,
        Kind::Descriptor(Class::CBuffer),
        Kind::Descriptor(Class::Srv),
        Kind::Descriptor(Class::Uav),
    ];

    /// What may stand at the top level of a root signature.
    pub fn roots() -> impl Iterator<Item = Kind> {
        Kind::PARAMETERS
            .into_iter()
            .chain([Kind::RootFlags, Kind::StaticSampler])
    }

    /// What may stand in a descriptor table.
    pub fn ranges() -> impl Iterator<Item = Kind> {
        Class::ALL.iter().copied().map(Kind::Range)
    }

    /// Its name in HLSL.
    pub fn keyword(self) -> &'static str {
        match self {
            Kind::RootFlags => "RootFlags",
            Kind::Constants => "RootConstants",
            Kind::Descriptor(class) | Kind::Range(class) => class.name(),
            Kind::Table => "DescriptorTable",
            Kind::StaticSampler => "StaticSampler",
        }
    }

    /// Whether `tag` is its name in metadata: its keyword, with `Root` before a root descriptor's.
    pub fn has_tag(self, tag: &str) -> bool {
        match self {
            Kind::Descriptor(_) => tag.strip_prefix("Root") == Some(self.keyword()),
            _ => tag == self.keyword(),
        }
    }

    /// The letter of the registers that it binds.
    pub fn letter(self) -> char {
        self.class().map_or(' ', Class::letter)
    }

    /// The class of the registers that it binds.
    pub fn class(self) -> Option<Class> {
        match self {
            Kind::RootFlags | Kind::Table => None,
            Kind::Constants => Some(Class::CBuffer),
            Kind::Descriptor(class) | Kind::Range(class) => Some(class),
            Kind::StaticSampler => Some(Class::Sampler),
        }
    }
}
