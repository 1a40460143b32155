//! The walk over a module's globals, functions, instructions and metadata.

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;
use source::Result;

use super::check::{At, Check, fault, require};
use super::state::Verifier;
use super::{control, operations};
use crate::body::{Body, Inst};
use crate::ids::{AttachmentsId, FuncId, InstId, MdId, TypeId};
use crate::instruction::Op;
use crate::item::{Function, Global};
use crate::metadata::Metadata;
use crate::module::Module;
use crate::types::Type;
use crate::value::{Value, ValueKind};

/// Fails at the first rule that the module breaks. A debug build checks the use lists too.
pub fn verify(module: &Module) -> Result<()> {
    let mut verifier = Verifier {
        module,
        type_sizes: SecondaryMap::new(),
        constant_sizes: SecondaryMap::new(),
        reached_metadata: EntitySet::new(),
        pending_metadata: Vec::new(),
    };
    for (_, global) in module.live_globals() {
        verifier.global(global).at(global.header.span)?;
    }
    for (id, function) in module.live_functions() {
        verifier.signature(id, function).at(function.header.span)?;
    }
    for (id, body) in module.bodies() {
        verifier.body(&module.functions[id], body)?;
    }
    for named in &module.named_metadata {
        for &operand in &named.operands {
            verifier.node(operand).at(named.span)?;
        }
    }
    // This comes last, so that a constant that names a removed item has failed if code uses it.
    verifier.metadata_operands()
}

impl Verifier<'_> {
    fn global(&mut self, global: &Global) -> Check {
        let types = &self.module.types;
        self.ty(global.ty)?;
        let is_opaque_struct = global.initializer.is_none() && types.is_aggregate(global.ty);
        require(
            types.is_sized(global.ty) || is_opaque_struct,
            "a global needs a type that has a size",
        )?;
        if let Some(initializer) = global.initializer {
            self.constant(initializer, false)?;
            require(
                self.module.constants[initializer].ty == global.ty,
                "the initializer has not the global's type",
            )?;
        }
        self.attachments(global.header.attachments)
    }

    fn signature(&mut self, id: FuncId, function: &Function) -> Check {
        self.ty(function.ty)?;
        let Type::Function {
            result,
            parameters,
            is_variadic,
        } = &self.module.types[function.ty]
        else {
            return fault("a function needs a function type");
        };
        let is_intrinsic = self.module.function_name(id).starts_with("llvm.");
        let is_special = |ty: &TypeId| matches!(*ty, TypeId::METADATA | TypeId::TOKEN);
        let has_special = is_special(result) || parameters.iter().any(is_special);
        require(
            is_intrinsic || !has_special,
            "only an intrinsic can take or give metadata or a token",
        )?;
        if let Some(body) = &function.body {
            require(
                !is_intrinsic,
                "a name that starts with `llvm.` is an intrinsic's, which cannot be defined",
            )?;
            require(!is_variadic, "DXIL cannot express variable arguments")?;
            let args = body.args.values().map(|arg| &arg.ty);
            require(
                args.eq(parameters),
                "the function's arguments are not those of its type",
            )?;
        }
        self.attachments(function.header.attachments)
    }

    fn body(&mut self, function: &Function, body: &Body) -> Result<()> {
        #[cfg(debug_assertions)]
        super::use_lists::check(body)?;
        control::check_shape(body, function.header.span)?;
        let (result, _) = self.module.types.signature(function.ty);
        for inst in body.insts() {
            self.instruction(body, inst, result).at(body[inst].span)?;
        }
        control::check_flow(self.module, body)
    }

    /// Checks an instruction of a function that returns `result`.
    fn instruction(&mut self, body: &Body, inst: InstId, result: TypeId) -> Check {
        let Inst {
            op,
            ty,
            attachments,
            ..
        } = body[inst];
        self.ty(ty)?;
        let operands = body.operands(inst);
        let mut operand_types = SmallVec::<[TypeId; 16]>::new();
        for &operand in operands {
            self.operand(body, operand)?;
            operand_types.push(body.type_of(self.module, operand));
        }
        if let Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty } = op {
            self.ty(ty)?;
        }
        let returned = operand_types.first().copied().unwrap_or(TypeId::VOID);
        if op == Op::Ret && returned != result {
            let [result, returned] = [result, returned].map(|ty| self.module.type_text(ty));
            return fault(format!("the function returns {result}, not {returned}"));
        }
        operations::check(self.module, op, ty, operands, &operand_types)?;
        self.attachments(attachments)
    }

    fn operand(&mut self, body: &Body, operand: Value) -> Check {
        match operand.kind() {
            ValueKind::Inst(inst) => require(
                body.block_of(inst).is_some(),
                "an operand is an erased instruction",
            )?,
            ValueKind::Block(block) => {
                require(body.is_placed(block), "an operand is an erased block")?
            }
            ValueKind::Const(constant) => self.constant(constant, false)?,
            ValueKind::Metadata(metadata) => self.reach(metadata),
            ValueKind::Arg(_) => {}
        }
        Ok(())
    }

    fn attachments(&mut self, attachments: AttachmentsId) -> Check {
        for &(_, node) in &self.module.attachments[attachments] {
            self.node(node)?;
        }
        Ok(())
    }

    fn node(&mut self, id: MdId) -> Check {
        self.reach(id);
        let is_leaf = matches!(
            self.module.metadata[id],
            Metadata::String(_) | Metadata::Constant(_)
        );
        require(
            !is_leaf,
            "an attachment, or an operand of named metadata, must be a node",
        )
    }

    fn reach(&mut self, id: MdId) {
        if self.reached_metadata.insert(id) {
            self.pending_metadata.push(id);
        }
    }

    /// Checks the constants in all the metadata that has been reached.
    fn metadata_operands(&mut self) -> Result<()> {
        let table = &self.module.metadata;
        while let Some(id) = self.pending_metadata.pop() {
            for child in table.children(id).chain([id]) {
                match table.as_constant(child) {
                    Some(constant) => self.constant(constant, true).at(table.span(id))?,
                    None => self.reach(child),
                }
            }
        }
        Ok(())
    }
}
