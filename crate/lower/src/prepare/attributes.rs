//! The attributes that DXIL allows.

use dxil::Version;
use dxil::analysis::target;
use ir::{
    AttrListId, Attribute, AttributeValue, CallSite, CallSiteId, FIRST_PARAMETER_SLOT, Module,
};

/// LLVM 3.7's keywords, and `memory`, which the writer spells as one of them.
const KEYWORDS: &str = "align alignstack alwaysinline argmemonly builtin byval cold convergent dereferenceable \
    dereferenceable_or_null inalloca inlinehint inreg jumptable memory minsize naked nest noalias nobuiltin nocapture \
    noduplicate noimplicitfloat noinline nonlazybind nonnull noredzone noreturn nounwind optnone optsize readnone \
    readonly returned returns_twice safestack sanitize_address sanitize_memory sanitize_thread signext sret ssp \
    sspreq sspstrong uwtable zeroext";

const STRINGS: [&str; 2] = ["waveops-include-helper-lanes", "fp32-denorm-mode"];

pub struct AttributeFilter {
    /// Every string attribute that starts so stays on a function.
    kept_prefix: Option<&'static str>,
    /// What each list of a function, and each call site, has become.
    lists: Vec<Option<AttrListId>>,
    sites: Vec<Option<CallSiteId>>,
}

impl AttributeFilter {
    pub fn new(module: &Module) -> AttributeFilter {
        let is_unvalidated = match dxil::shader_info::stated_validator_version(module) {
            Ok(Some(version)) => version == Version::new(0, 0),
            _ => module.find_named_metadata("dx.entryPoints").is_none(),
        };
        // The validator does not look at a library's attributes.
        let is_finished_library = module.has_typed_pointers && target::is_library(module);
        AttributeFilter {
            kept_prefix: if is_finished_library {
                Some("")
            } else {
                is_unvalidated.then_some("exp-")
            },
            lists: vec![None; module.attribute_lists.len()],
            sites: vec![None; module.call_sites.len()],
        }
    }

    pub fn of_function(&mut self, module: &mut Module, list: AttrListId) -> AttrListId {
        *self.lists[list.index()].get_or_insert_with(|| filter(module, list, self.kept_prefix))
    }

    pub fn of_call(&mut self, module: &mut Module, site: CallSiteId) -> CallSiteId {
        *self.sites[site.index()].get_or_insert_with(|| {
            let attributes = filter(module, module.call_sites[site].attributes, Some(""));
            module.call_sites.intern(CallSite {
                attributes,
                ..module.call_sites[site].clone()
            })
        })
    }
}

fn filter(module: &mut Module, list: AttrListId, kept_prefix: Option<&str>) -> AttrListId {
    let mut sets = module.attribute_lists[list].to_vec();
    for (slot, set) in sets.iter_mut().enumerate() {
        let is_allowed = |attribute: &Attribute| {
            let key = &*module.symbols.text(attribute.key);
            match attribute.value {
                AttributeValue::String(_) => {
                    slot >= FIRST_PARAMETER_SLOT
                        || STRINGS.contains(&key)
                        || kept_prefix.is_some_and(|prefix| key.starts_with(prefix))
                }
                _ => KEYWORDS.split(' ').any(|keyword| keyword == key),
            }
        };
        let kept: Vec<Attribute> = module.attribute_sets[*set]
            .iter()
            .copied()
            .filter(is_allowed)
            .collect();
        *set = module.attribute_set(&kept);
    }
    module.attribute_list(&sets)
}
