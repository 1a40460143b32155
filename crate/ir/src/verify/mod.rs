//! Checks the rules that every pass may rely on, for a module from any reader or after any pass.
//!
//! - Types and constants are well formed, and neither deep nor, when written out, huge.
//! - Pointers are all typed or all opaque, as the module says.
//! - Each operation has the operands and the result that its opcode calls for, and each call those
//!   of its callee.
//! - Nothing uses an erased instruction, a block that is not placed, or (metadata apart) a removed
//!   global or function.
//! - A block is phis, other instructions and one terminator. A phi has one entry for each edge. The
//!   entry has no edge.
//! - A definition dominates its uses, debug information apart. Even unreachable code has no cycle
//!   without a phi.
//!
//! It knows nothing of intrinsics, nor of what metadata means.

mod control;
mod operations;
#[cfg(debug_assertions)]
mod use_lists;
mod values;

use super::*;
pub use operations::gep_target;
use source::{Code, Diagnostic, Result, Span};

/// What is wrong, before it is known where.
type Check<T = ()> = std::result::Result<T, Box<Diagnostic>>;

#[cold]
fn fault<T>(message: impl Into<String>) -> Check<T> {
    Err(Box::new(Diagnostic::error(Code::InvalidIr, message)))
}

#[inline]
fn require(holds: bool, rule: &'static str) -> Check {
    if holds { Ok(()) } else { fault(rule) }
}

#[inline]
fn at<T>(span: Span, check: Check<T>) -> Result<T> {
    check.map_err(|fault| fault.at(span).into())
}

/// Fails at the first rule that the module breaks. A debug build checks the use lists too.
pub fn verify(module: &Module) -> Result<()> {
    let mut verifier = Verifier {
        module,
        type_sizes: vec![None; module.types.count()],
        constant_sizes: vec![None; module.constants.len()],
        seen_metadata: vec![false; module.metadata.count()],
        pending_metadata: Vec::new(),
        operand_types: Vec::new(),
    };
    for (_, global) in module.live_globals() {
        at(global.header.span, verifier.global(global))?;
    }
    for (id, function) in module.live_functions() {
        at(function.header.span, verifier.signature(id, function))?;
    }
    for (id, body) in module.bodies() {
        #[cfg(debug_assertions)]
        use_lists::check(body)?;
        control::check_shape(body, module.functions[id].header.span)?;
        let result = module.types.signature(module.functions[id].ty).0;
        for block in body.blocks() {
            for inst in body.block_insts(block) {
                verifier
                    .instruction(body, inst, result)
                    .map_err(|fault| fault.at(body[inst].span))?;
            }
        }
        control::check_flow(module, body)?;
    }
    for named in &module.named_metadata {
        at(
            named.span,
            named
                .operands
                .iter()
                .try_for_each(|&operand| verifier.node(operand)),
        )?;
    }
    // Last, so that a constant that names a removed item has failed already if code uses it.
    verifier.reached_metadata()
}

struct Verifier<'a> {
    module: &'a Module,
    /// For each one that has passed.
    type_sizes: Vec<Option<values::Size>>,
    constant_sizes: Vec<Option<values::Size>>,
    seen_metadata: Vec<bool>,
    pending_metadata: Vec<MdId>,
    /// Those of the instruction being checked.
    operand_types: Vec<TypeId>,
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
            let args = body.args.iter().map(|(_, arg)| &arg.ty);
            require(
                args.eq(parameters),
                "the function's arguments are not those of its type",
            )?;
        }
        self.attachments(function.header.attachments)
    }

    fn instruction(&mut self, body: &Body, inst: InstId, result: TypeId) -> Check {
        let Inst {
            op,
            ty,
            attachments,
            ..
        } = body[inst];
        self.ty(ty)?;
        self.operand_types.clear();
        for &operand in body.operands(inst) {
            let ty = match operand.as_inst() {
                Some(used) => {
                    require(
                        body.block_of(used).is_some(),
                        "an operand is an erased instruction",
                    )?;
                    body.type_of(self.module, operand)
                }
                None => self.other_operand(body, operand)?,
            };
            self.operand_types.push(ty);
        }
        match op {
            Op::Alloca {
                allocated: named, ..
            }
            | Op::Gep { source: named } => _ = self.ty(named)?,
            Op::Ret => {
                let given = self.operand_types.first().copied().unwrap_or(TypeId::VOID);
                if given != result {
                    let [result, given] = [result, given].map(|ty| self.module.type_text(ty));
                    return fault(["the function returns ", &result, ", not ", &given].concat());
                }
            }
            _ => {}
        }
        operations::check(
            self.module,
            op,
            ty,
            body.operands(inst),
            &self.operand_types,
        )?;
        if attachments == AttachmentsId::NONE {
            Ok(())
        } else {
            self.attachments(attachments)
        }
    }

    fn other_operand(&mut self, body: &Body, operand: Value) -> Check<TypeId> {
        Ok(match operand.kind() {
            ValueKind::Inst(used) => body[used].ty,
            ValueKind::Arg(arg) => body[arg].ty,
            ValueKind::Block(block) => {
                require(body.is_placed(block), "an operand is an erased block")?;
                TypeId::LABEL
            }
            ValueKind::Const(constant) => {
                self.constant(constant, false)?;
                self.module.constants[constant].ty
            }
            ValueKind::Metadata(metadata) => {
                self.reach(metadata);
                TypeId::METADATA
            }
        })
    }

    fn attachments(&mut self, attachments: AttachmentsId) -> Check {
        self.module.attachments[attachments]
            .iter()
            .try_for_each(|&(_, node)| self.node(node))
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
        if !std::mem::replace(&mut self.seen_metadata[id.index()], true) {
            self.pending_metadata.push(id);
        }
    }

    fn reached_metadata(&mut self) -> Result<()> {
        let table = &self.module.metadata;
        while let Some(id) = self.pending_metadata.pop() {
            for child in table.children(id).chain([id]) {
                match table.as_constant(child) {
                    Some(constant) => _ = at(table.span(id), self.constant(constant, true))?,
                    None => self.reach(child),
                }
            }
        }
        Ok(())
    }
}
