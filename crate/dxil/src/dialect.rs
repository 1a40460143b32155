//! Who wrote a module. The producer is stated, and never guessed from the code.

use ir::Module;
use strum::{EnumString, IntoStaticStr};

/// Names the dialect, in place of `!llvm.ident`: `!dx.dialect = !{!{!"clang21"}}`.
const STATED: &str = "dx.dialect";

/// The producer whose quirks apply to a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Dialect {
    /// No quirks: the IR means what LLVM's reference says.
    Llvm,
    /// Clang 21 and earlier.
    Clang21,
    /// Clang 22.
    Clang22,
    /// Clang 23 and later.
    Clang23,
    /// Our own HLSL front end, which states this itself.
    #[doc(hidden)]
    Hlsl,
}

impl Dialect {
    /// Every dialect that can be asked for.
    pub const ALL: [Dialect; 4] = [
        Dialect::Llvm,
        Dialect::Clang21,
        Dialect::Clang22,
        Dialect::Clang23,
    ];

    /// `llvm`, `clang21`, `clang22` or `clang23`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The dialect that has this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Dialect> {
        name.parse().ok()
    }

    /// Whether it is a release of clang.
    #[doc(hidden)]
    pub fn is_clang(self) -> bool {
        !matches!(self, Dialect::Llvm | Dialect::Hlsl)
    }

    /// The dialect that `!dx.dialect` states, or else the release of clang that `!llvm.ident`
    /// names.
    #[doc(hidden)]
    pub fn of(module: &Module) -> Dialect {
        let strings = |name| {
            let nodes = module.named_operands(name).iter();
            nodes.filter_map(|&node| module.md_as_text(module.metadata.operand(node, 0)?))
        };
        let stated = strings(STATED).find_map(|name| Dialect::from_name(&name));
        let identified = strings("llvm.ident").find_map(|ident| Dialect::from_ident(&ident));
        stated.or(identified).unwrap_or(Dialect::Llvm)
    }

    /// Reads an ident such as `Debian clang version 21.1.8 (1)`.
    fn from_ident(ident: &str) -> Option<Dialect> {
        let (_, version) = ident.split_once("clang version ")?;
        let major = version.split(|c: char| !c.is_ascii_digit()).next()?;
        Some(match major.parse::<u32>().ok()? {
            ..=21 => Dialect::Clang21,
            22 => Dialect::Clang22,
            _ => Dialect::Clang23,
        })
    }

    /// States this dialect in `module`.
    #[doc(hidden)]
    pub fn write(self, module: &mut Module) {
        let name = module.md_string(self.name());
        let node = module.metadata.node(&[Some(name)]);
        module.set_named_metadata(STATED, vec![node]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ident_names_a_release_of_clang_or_nothing() {
        assert_eq!(
            Dialect::from_ident("Debian clang version 19.1.7 (3)"),
            Some(Dialect::Clang21)
        );
        assert_eq!(
            Dialect::from_ident("clang version 22.1.0"),
            Some(Dialect::Clang22)
        );
        assert_eq!(
            Dialect::from_ident("clang version 24.0.0git"),
            Some(Dialect::Clang23)
        );
        assert_eq!(Dialect::from_ident("my front end version 21"), None);
    }
}
