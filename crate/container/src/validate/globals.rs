//! Global variables and groupshared memory, and the declarations that nothing uses. It runs after
//! the functions.

use super::validator::{Place, Validator};
use dxil::{GROUPSHARED_SPACE, Stage};
use ir::{ConstKind, Global, GlobalId, Linkage, Type};

const GROUPSHARED_BYTES: u64 = 32 << 10;
const MESH_GROUPSHARED_BYTES: u64 = 28 << 10;

/// How a global is used.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Usage {
    Unused,
    InConstant,
    AsOperand,
}

impl Validator<'_> {
    pub(super) fn globals(&mut self) {
        let module = self.module;
        let stage = self.program.model.stage;
        let usages = self.usages();
        let mut groupshared = 0_u64;
        let mut last = None;
        for (id, global) in module.live_globals() {
            self.place = Place::Global(id);
            self.global(id, global, usages[id.index()]);
            if global.space == GROUPSHARED_SPACE {
                let has_groups = self.is_library() || stage.has_thread_groups();
                self.require(
                    has_groups,
                    "Sm.TGSMUnsupported",
                    "this stage has no groupshared memory",
                );
                groupshared = groupshared.saturating_add(module.types.size(global.ty));
                last = Some(id);
            }
        }
        if let Some(last) = last {
            let (rule, most) = match stage {
                Stage::Mesh => ("Sm.MaxMSSMSize", MESH_GROUPSHARED_BYTES),
                _ => ("Sm.MaxTGSMSize", GROUPSHARED_BYTES),
            };
            self.place = Place::Global(last);
            self.require_within(
                groupshared,
                0..=most,
                rule,
                "the size in bytes of all groupshared memory",
            );
        }
        for (id, _) in module
            .live_functions()
            .filter(|(_, function)| function.body.is_none())
        {
            self.place = Place::Function(id);
            let is_used = self.roles[id.index()].is_called || self.is_allowed_lifetime_marker(id);
            if !is_used {
                self.report_with_help(
                    "Decl.UsedExternalFunction",
                    "nothing calls this declaration",
                    "remove it",
                );
            }
        }
    }

    /// By global id. It also reports declarations whose address is taken.
    fn usages(&mut self) -> Vec<Usage> {
        let module = self.module;
        let mut constants: Vec<_> = self
            .is_operand
            .iter()
            .map(|&is| if is { Usage::AsOperand } else { Usage::Unused })
            .collect();
        let mark = |constants: &mut [Usage], index: usize| {
            constants[index] = if constants[index] == Usage::Unused {
                Usage::InConstant
            } else {
                constants[index]
            }
        };
        // Metadata is no user, but a cast in it is.
        let casts = self
            .program
            .all_resources()
            .flat_map(|resource| module.const_operands(resource.symbol));
        for root in module
            .live_globals()
            .filter_map(|(_, global)| global.initializer.as_ref())
            .chain(casts)
        {
            mark(&mut constants, root.index());
        }
        let mut usages = vec![Usage::Unused; module.globals.len()];
        for (id, constant) in module.constants.iter().rev() {
            let usage = constants[id.index()];
            match constant.kind {
                _ if usage == Usage::Unused => {}
                ConstKind::Global(global) if usage > usages[global.index()] => {
                    usages[global.index()] = usage
                }
                ConstKind::Function(function) => {
                    self.place = Place::Function(function);
                    let is_defined = module.functions[function].body.is_some();
                    self.require(
                        is_defined,
                        "Decl.FnIsCalled",
                        "a declaration may only be called",
                    );
                }
                _ => {
                    for operand in module.const_operands(id) {
                        mark(&mut constants, operand.index());
                    }
                }
            }
        }
        usages
    }

    fn global(&mut self, id: GlobalId, global: &Global, usage: Usage) {
        let module = self.module;
        let linkage = global.header.linkage;
        let fits_linkage = match linkage {
            Linkage::External | Linkage::ExternWeak => true,
            _ if global.initializer.is_none() => false,
            Linkage::Appending => matches!(module.types[global.ty], Type::Array { .. }),
            Linkage::Common => {
                !global.is_constant
                    && global
                        .initializer
                        .is_some_and(|value| module.is_zero(value))
            }
            _ => true,
        };
        self.require(
            fits_linkage,
            "Bitcode.Valid",
            "its linkage does not fit its type or initializer",
        );
        self.llvms_list(id, global);

        let is_variable = global.space == GROUPSHARED_SPACE
            || (global.space == 0 && linkage == Linkage::Internal);
        let is_resource = self.handles.resource_of_global(id).is_some()
            || module.global_name(id) == "dx.ishelper";
        if is_variable || (is_resource && self.is_library()) {
            if usage == Usage::Unused {
                self.report_with_help("Decl.UsedInternal", "nothing uses it", "remove it");
            }
        } else {
            let message = "an instruction may use only internal and groupshared globals";
            self.require(usage != Usage::AsOperand, "Decl.NotUsedExternal", message);
        }
        if is_variable {
            self.memory(global.ty, global.header.align, false);
        }
    }
}
