//! The attributes that DXIL allows.

use dxil::Version;
use dxil::shader_info::{is_library, names, stated_validator_version};
use ir::{AttrListId, Attribute, AttributeValue, CallSiteId, FIRST_PARAMETER_SLOT, Module};
use rustc_hash::FxHashMap;

/// LLVM 3.7's keywords, and `memory`, which the writer spells as one of them.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "align", "alignstack", "alwaysinline", "argmemonly", "builtin", "byval", "cold", "convergent",
    "dereferenceable", "dereferenceable_or_null", "inalloca", "inlinehint", "inreg", "jumptable",
    "memory", "minsize", "naked", "nest", "noalias", "nobuiltin", "nocapture", "noduplicate",
    "noimplicitfloat", "noinline", "nonlazybind", "nonnull", "noredzone", "noreturn", "nounwind",
    "optnone", "optsize", "readnone", "readonly", "returned", "returns_twice", "safestack",
    "sanitize_address", "sanitize_memory", "sanitize_thread", "signext", "sret", "ssp", "sspreq",
    "sspstrong", "uwtable", "zeroext",
];

/// Which string attributes stay, besides those that DXIL defines.
#[derive(Clone, Copy)]
enum Strings {
    None,
    /// Those that start with `exp-`.
    Experimental,
    All,
}

#[derive(Clone, Copy)]
struct Policy {
    strings: Strings,
    /// Whether `byref` stays, for `dxil-typed-pointers` to turn into a type.
    keeps_pointees: bool,
}

pub struct AttributeFilter {
    for_functions: Policy,
    /// What each list of a function, and each call site, has become.
    lists: FxHashMap<AttrListId, AttrListId>,
    sites: FxHashMap<CallSiteId, CallSiteId>,
}

impl AttributeFilter {
    pub fn new(module: &Module, is_whole_shader: bool) -> AttributeFilter {
        let is_unvalidated = match stated_validator_version(module) {
            Ok(Some(version)) => version == Version::new(0, 0),
            _ => module.find_named_metadata(names::ENTRY_POINTS).is_none(),
        };
        let strings = if module.has_typed_pointers && is_library(module) {
            // The validator does not look at a library's attributes.
            Strings::All
        } else if is_unvalidated {
            Strings::Experimental
        } else {
            Strings::None
        };
        let keeps_pointees = is_whole_shader && !module.has_typed_pointers;
        AttributeFilter {
            for_functions: Policy {
                strings,
                keeps_pointees,
            },
            lists: FxHashMap::default(),
            sites: FxHashMap::default(),
        }
    }

    pub fn of_function(&mut self, module: &mut Module, list: AttrListId) -> AttrListId {
        *self
            .lists
            .entry(list)
            .or_insert_with(|| self.for_functions.filter(module, list))
    }

    pub fn of_call(&mut self, module: &mut Module, site: CallSiteId) -> CallSiteId {
        let policy = Policy {
            strings: Strings::All,
            keeps_pointees: false,
        };
        *self.sites.entry(site).or_insert_with(|| {
            let mut filtered = module.call_sites[site].clone();
            filtered.attributes = policy.filter(module, filtered.attributes);
            module.call_sites.intern(filtered)
        })
    }
}

impl Policy {
    fn filter(self, module: &mut Module, list: AttrListId) -> AttrListId {
        let mut sets = module.attribute_lists[list].to_vec();
        for (slot, set) in sets.iter_mut().enumerate() {
            let mut attributes = module.attribute_sets[*set].to_vec();
            attributes.retain(|attribute| self.allows(module, attribute, slot));
            *set = module.attribute_set(&attributes);
        }
        module.attribute_list(&sets)
    }

    fn allows(self, module: &Module, attribute: &Attribute, slot: usize) -> bool {
        let key = &*module.symbols.text(attribute.key);
        if !matches!(attribute.value, AttributeValue::String(_)) {
            return KEYWORDS.contains(&key) || (self.keeps_pointees && key == names::POINTEE);
        }
        if slot >= FIRST_PARAMETER_SLOT || [names::HELPER_LANES, names::DENORMALS].contains(&key) {
            return true;
        }
        match self.strings {
            Strings::None => false,
            Strings::Experimental => key.starts_with("exp-"),
            Strings::All => true,
        }
    }
}
