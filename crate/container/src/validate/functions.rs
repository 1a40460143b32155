//! What a function may be declared or defined as.

use super::validator::{Place, Validator};
use dxil::{Entry, Stage};
use ir::{FuncId, Function, Linkage, Type, TypeId};

/// `fastcc`, `coldcc`, `ptx_kernel`, `ptx_device` and `intel_ocl_bicc`.
const CONVENTIONS_WITHOUT_VARARGS: [u16; 5] = [8, 9, 71, 72, 77];

impl<'a> Validator<'a> {
    pub(super) fn function(&mut self, id: FuncId, function: &'a Function) {
        let module = self.module;
        self.place = Place::Function(id);
        self.attributes(function.attributes, function.ty);
        let linkage = function.header.linkage;
        let fits_linkage = match function.body {
            Some(_) => !matches!(linkage, Linkage::Appending | Linkage::Common),
            None => matches!(linkage, Linkage::External | Linkage::ExternWeak),
        };
        self.require(
            fits_linkage,
            "Bitcode.Valid",
            "a function cannot have this linkage",
        );
        if let Type::Function {
            is_variadic: true, ..
        } = module.types[function.ty]
        {
            let fits = !CONVENTIONS_WITHOUT_VARARGS.contains(&function.convention);
            self.require(
                fits,
                "Bitcode.Valid",
                "its calling convention takes no `...`",
            );
        }
        let is_intrinsic = module.function_name(id).starts_with("llvm.");
        let (result, parameters) = module.types.signature(function.ty);
        if function.body.is_some() {
            self.require(
                !is_intrinsic,
                "Bitcode.Valid",
                "an intrinsic cannot be defined",
            );
            self.parameters(id, result, parameters);
        } else if self.is_operation(id) || self.is_allowed_lifetime_marker(id) {
            return;
        } else if !self.is_library() || (is_intrinsic && !self.is_lifetime_marker(id)) {
            return self.report(
                "Decl.DxilFnExtern",
                "it is neither defined nor an operation of DXIL",
            );
        }

        let has_object = module
            .types
            .children(function.ty)
            .any(|ty| self.holds_object(ty));
        self.require(
            !has_object,
            "Decl.ResourceInFnSig",
            "a function may not take or return a resource",
        );
        if !self.is_library() {
            self.string_attributes(function.attributes);
        }
        let has_metadata = !module.attachments[function.header.attachments].is_empty();
        self.require(
            !has_metadata,
            "Meta.Used",
            "a function may not have metadata",
        );
        if let Some(body) = &function.body {
            self.body(id, body);
        }
    }

    /// Whether it is the declaration of a `dx.op` function, with room for an opcode.
    pub(super) fn is_operation(&self, id: FuncId) -> bool {
        let function = &self.module.functions[id];
        self.handles.ops.contains(id)
            && function.body.is_none()
            && !self.module.types.signature(function.ty).1.is_empty()
    }

    /// Whether it is a lifetime marker as LLVM 3.7 has it.
    pub(super) fn is_lifetime_marker(&self, id: FuncId) -> bool {
        let module = self.module;
        let byte_pointer = Type::Pointer {
            pointee: Some(TypeId::I8),
            space: 0,
        };
        let signature = module.types.signature(module.functions[id].ty);
        matches!(signature, (TypeId::VOID, &[TypeId::I64, pointer]) if module.types[pointer] == byte_pointer)
            && matches!(
                &*module.function_name(id),
                "llvm.lifetime.start" | "llvm.lifetime.end"
            )
    }

    pub(super) fn is_allowed_lifetime_marker(&self, id: FuncId) -> bool {
        self.program.dxil_version.at_least(1, 6) && self.is_lifetime_marker(id)
    }

    fn parameters(&mut self, id: FuncId, result: TypeId, parameters: &[TypeId]) {
        let types = &self.module.types;
        let entry = self.entry_of(id);
        let is_struct = |ty| matches!(types[ty], Type::Struct { .. });
        let held = |ty| types.pointee(ty).unwrap_or(ty);
        let expected: &[_] = match entry.map(|entry| entry.stage) {
            Some(Stage::AnyHit | Stage::ClosestHit) => &["Decl.PayloadStruct", "Decl.AttrStruct"],
            Some(Stage::Miss) => &["Decl.PayloadStruct"],
            Some(Stage::Callable) => &["Decl.ParamStruct"],
            _ => &[],
        };
        if entry.is_some() || !self.roles[id.index()].hulls.is_empty() {
            self.require(
                result == TypeId::VOID,
                "Decl.ShaderReturnVoid",
                "a shader must return void",
            );
            let found = parameters.len() as u64;
            let due = expected.len() as u64;
            let rule = match due {
                0 => "Flow.FunctionCall",
                _ if found < due => "Decl.ShaderMissingArg",
                _ => "Decl.ExtraArgs",
            };
            self.require_within(
                found,
                due..=due,
                rule,
                "the number of the shader's parameters",
            );
        }
        for (rule, &parameter) in expected.iter().zip(parameters) {
            self.require(
                is_struct(held(parameter)),
                rule,
                "the parameters of a ray tracing shader must be structs",
            );
        }
        let is_flat = self.is_library()
            || !parameters
                .iter()
                .any(|&ty| is_struct(types.innermost_element(held(ty))));
        self.require(
            is_flat,
            "Decl.FnFlattenParam",
            "only a function of a library may take a struct",
        );
        if let Some(entry) = entry {
            self.node_inputs(entry);
        }
    }

    fn node_inputs(&mut self, entry: &Entry) {
        let empty_input = 0x9;
        let granularity_bits = 0x60;
        if !entry.is_node() {
            return;
        }
        self.require(
            entry.stage != Stage::Compute,
            "Meta.ComputeWithNode",
            "a compute shader may not have a node's properties",
        );
        self.require(
            entry.node.inputs.len() <= 1,
            "Decl.MultipleNodeInputs",
            "a node may have only one input",
        );
        for input in &entry.node.inputs {
            let granularity = (input.flags & granularity_bits) >> 5;
            let fits = matches!((entry.node.launch, granularity), (1, 3) | (2, 2) | (3, 1))
                || input.flags & empty_input == empty_input;
            self.require(
                fits,
                "Decl.NodeLaunchInputType",
                "the node's input record does not suit its launch mode",
            );
        }
    }
}
