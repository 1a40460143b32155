//! All of a shader's facts together.

use ir::{FuncId, Linkage, Module, Visibility};
use source::Result;

use super::attributes::set_attribute;
use super::entry::{EntryInfo, is_entry};
use super::exports::exports;
use super::module_flags::{CompileFlags, LowPrecision};
use super::names::{
    EXPORT, NATIVE_16_BIT, ROOT_SIGNATURES, SERIALIZED_ROOT_SIGNATURE, STAGE, THREADS,
    VALIDATOR_VERSION, WAVE_SIZE,
};
use super::signatures::{SignatureTable, write_signatures};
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
    pub entries: Vec<EntryInfo>,
    /// The one root signature that a container can hold.
    pub root_signature: Option<RootSignature>,
    /// The functions that a library offers besides its entries.
    pub exports: Vec<FuncId>,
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
            entries: Vec::new(),
            root_signature: None,
            exports: Vec::new(),
        }
    }

    /// Reads every fact, and fails at the first that is malformed.
    pub fn read(module: &Module) -> Result<ShaderInfo> {
        let mut info = ShaderInfo::new(shader_model(module)?);
        info.low_precision = LowPrecision::of(module);
        info.validator_version = stated_validator_version(module)?;
        info.dialect = Dialect::of(module);
        info.flags = CompileFlags::of(module);
        info.entries = EntryInfo::read_all(module)?;
        if info.model.is_library() {
            info.exports = exports(module);
        }
        info.root_signature = read_definitions(module)?
            .into_iter()
            .find(|found| found.function.is_none_or(|id| is_entry(module, id)))
            .map(|found| found.signature);
        Ok(info)
    }

    /// Replaces all that the module states. Its functions must be defined by now, and those that
    /// are neither entries nor exports become internal.
    pub fn write(&self, module: &mut Module) {
        set_shader_model(module, self.model);
        match self.low_precision {
            Some(mode) => mode.write(module),
            None => module.remove_module_flags(&[NATIVE_16_BIT]),
        }
        if let Some(version) = self.validator_version {
            set_validator_version(module, version);
        } else {
            module.remove_named_metadata(VALIDATOR_VERSION);
            module.remove_module_flags(&[VALIDATOR_VERSION]);
        }
        self.dialect.write(module);
        self.flags.write(module);
        self.write_entries(module);
        self.write_root_signature(module);
        self.write_linkage(module);
    }

    fn write_entries(&self, module: &mut Module) {
        for function in module.functions.keys() {
            for key in [STAGE, THREADS, WAVE_SIZE, EXPORT] {
                set_attribute(module, function, key, None);
            }
        }
        let mut signatures = SignatureTable::new();
        for entry in &self.entries {
            entry.write_attributes(module);
            signatures[entry.function] = entry.signatures.clone();
        }
        write_signatures(module, &signatures);
    }

    fn write_root_signature(&self, module: &mut Module) {
        module.remove_named_metadata(ROOT_SIGNATURES);
        module.remove_named_metadata(SERIALIZED_ROOT_SIGNATURE);
        if let Some(signature) = &self.root_signature {
            set_serialized(module, &signature.write());
            let node = module.named_operands(SERIALIZED_ROOT_SIGNATURE)[0];
            module.metadata.set_origin(node, signature.span, None);
        }
    }

    /// States the exports as current releases of LLVM do, by hiding everything else.
    fn write_linkage(&self, module: &mut Module) {
        let defined: Vec<FuncId> = module.bodies().map(|(function, _)| function).collect();
        for function in defined {
            let linkage = if is_entry(module, function) {
                Linkage::External
            } else {
                Linkage::Internal
            };
            let header = &mut module.functions[function].header;
            header.linkage = linkage;
            header.visibility = Visibility::Default;
        }
        for &function in &self.exports {
            module.functions[function].header.linkage = Linkage::External;
        }
    }
}
