//! All of a shader's facts together.

use ir::{FuncId, Linkage, Module, Visibility};
use source::Result;

use super::attributes::retain_attributes;
use super::denormals::Denormals;
use super::entry::{EntryInfo, is_entry};
use super::exports::exports;
use super::module_flags::{
    CompileFlags, LowPrecision, Packing, auto_binding_space, set_auto_binding_space,
};
use super::names;
use super::signatures::{SignatureTable, write_signatures};
use super::subobjects::{Subobject, read_subobjects, write_subobjects};
use super::target::{
    set_shader_model, set_validator_version, shader_model, stated_validator_version,
};
use crate::root_signature::{RootSignature, read_definitions, set_serialized};
use crate::{Dialect, ShaderModel, Version};

/// What a front end states about a module in [`Phase::Source`](crate::Phase::Source). In later
/// phases [`Program`](crate::Program) describes it.
#[derive(Clone, Debug)]
pub struct ShaderInfo {
    pub model: ShaderModel,
    /// `None` leaves the meaning of `half` to the dialect.
    pub low_precision: Option<LowPrecision>,
    /// `None` asks for the first validator that knows the shader model.
    pub validator_version: Option<Version>,
    pub dialect: Dialect,
    pub flags: CompileFlags,
    pub packing: Packing,
    /// The mode of every function.
    pub denormals: Denormals,
    /// The space in which a library's resources were given registers, if they were.
    pub auto_binding_space: Option<u32>,
    pub entries: Vec<EntryInfo>,
    /// The one root signature that a container can hold.
    pub root_signature: Option<RootSignature>,
    /// The functions that a library offers besides its entries.
    pub exports: Vec<FuncId>,
    pub subobjects: Vec<Subobject>,
}

impl ShaderInfo {
    /// A shader of which only the model is known.
    pub fn new(model: ShaderModel) -> ShaderInfo {
        ShaderInfo {
            model,
            low_precision: None,
            validator_version: None,
            dialect: Dialect::Llvm,
            flags: CompileFlags::default(),
            packing: Packing::default(),
            denormals: Denormals::default(),
            auto_binding_space: None,
            entries: Vec::new(),
            root_signature: None,
            exports: Vec::new(),
            subobjects: Vec::new(),
        }
    }

    /// Reads every fact, and fails at the first that is malformed.
    pub fn read(module: &Module) -> Result<ShaderInfo> {
        let mut info = ShaderInfo::new(shader_model(module)?);
        info.low_precision = LowPrecision::of(module);
        info.validator_version = stated_validator_version(module)?;
        info.dialect = Dialect::of(module);
        info.flags = CompileFlags::of(module);
        info.packing = Packing::of(module);
        if let Some((function, _)) = module.bodies().next() {
            info.denormals = Denormals::of(module, function);
        }
        info.auto_binding_space = auto_binding_space(module);
        info.entries = EntryInfo::read_all(module)?;
        info.root_signature = read_definitions(module)?
            .into_iter()
            .find(|found| found.function.is_none_or(|id| is_entry(module, id)))
            .map(|found| found.signature);
        if info.model.is_library() {
            info.exports = exports(module)?;
        }
        info.subobjects = read_subobjects(module)?;
        Ok(info)
    }

    /// Replaces all that the module states. Its functions must be defined by now. All but the
    /// entries, their patch constant functions and the exports become internal.
    pub fn write(&self, module: &mut Module) {
        set_shader_model(module, self.model);
        match self.low_precision {
            Some(mode) => mode.write(module),
            None => module.remove_module_flags(&[names::NATIVE_16_BIT]),
        }
        if let Some(version) = self.validator_version {
            set_validator_version(module, version);
        } else {
            module.remove_named_metadata(names::VALIDATOR_VERSION);
            module.remove_module_flags(&[names::VALIDATOR_VERSION]);
        }
        self.dialect.write(module);
        self.flags.write(module);
        self.packing.write(module);
        set_auto_binding_space(module, self.auto_binding_space);
        self.reset_definitions(module);
        self.write_entries(module);
        self.write_root_signature(module);
        write_subobjects(module, &self.subobjects);
    }

    /// Makes each definition internal, with no attribute of ours but the denormal mode.
    fn reset_definitions(&self, module: &mut Module) {
        let defined: Vec<FuncId> = module.bodies().map(|(function, _)| function).collect();
        for function in defined {
            retain_attributes(module, function, |module, attribute| {
                !names::is_shader_attribute(&module.symbols.text(attribute.key))
            });
            self.denormals.write(module, function);
            let header = &mut module.functions[function].header;
            header.linkage = Linkage::Internal;
            header.visibility = Visibility::Default;
        }
    }

    /// Marks the entries. Exports are stated as in current releases of LLVM, by linkage alone.
    fn write_entries(&self, module: &mut Module) {
        let mut signatures = SignatureTable::new();
        let mut visible = self.exports.clone();
        for entry in &self.entries {
            entry.write_attributes(module);
            signatures[entry.function] = entry.signatures.clone();
            visible.push(entry.function);
            visible.extend(entry.tessellation.patch_function);
        }
        write_signatures(module, &signatures);
        for function in visible {
            module.functions[function].header.linkage = Linkage::External;
        }
    }

    fn write_root_signature(&self, module: &mut Module) {
        module.remove_named_metadata(names::ROOT_SIGNATURES);
        module.remove_named_metadata(names::SERIALIZED_ROOT_SIGNATURE);
        if let Some(signature) = &self.root_signature {
            set_serialized(module, &signature.write());
            let node = module.named_operands(names::SERIALIZED_ROOT_SIGNATURE)[0];
            module.metadata.set_origin(node, signature.span, None);
        }
    }
}
