//! Finds each variable and how it is accessed.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::atomics;
use dxil::GROUPSHARED_SPACE;
use dxil::analysis::address::Address;
use dxil::analysis::leaves::leaves;
use ir::*;
use opt::memory::access::{Place, Positions, accessed_type, hoist, variable_align, variable_type};
use opt::memory::join::check_size;
use source::{Code, Diagnostic, Result, Span};

/// One scalar that an access moves.
#[derive(Clone, Copy)]
pub struct Touch {
    pub ty: TypeId,
    pub positions: Positions,
    pub is_atomic: bool,
    pub span: Span,
}

/// An alloca, a global, or what a pointer argument points at.
pub struct Variable {
    pub base: Value,
    /// `None` for an argument.
    pub ty: Option<TypeId>,
    pub size: u32,
    pub is_shared: bool,
    /// Whether code that is not in sight has its address, so that each byte must stay where it is.
    pub is_pinned: bool,
    pub is_read: bool,
    pub is_written: bool,
    pub touches: Vec<Touch>,
}

pub struct Access {
    pub inst: InstId,
    /// `None` if it lies outside every variable, which only code that never runs may do.
    pub variable: Option<usize>,
    pub positions: Positions,
}

impl Access {
    /// What decides how many instructions it becomes.
    pub fn kind(&self, builder: &Builder) -> impl PartialEq + use<> {
        (
            self.variable,
            self.positions.period,
            Opcodes::of(builder.body[self.inst].op),
            accessed_type(builder, self.inst),
        )
    }
}

pub struct FunctionAccesses {
    pub id: FuncId,
    /// The variables that it was the first to name, which include its own.
    pub variables: Range<usize>,
    pub accesses: Vec<Access>,
}

#[derive(Default)]
pub struct Variables {
    pub list: Vec<Variable>,
    pub functions: Vec<FunctionAccesses>,
    of_global: Vec<Option<usize>>,
    /// For the function at hand.
    of_local: FxHashMap<Value, usize>,
    /// By the number of its variable, each address that `ptrtoint` has asked for.
    addresses: FxHashMap<usize, u64>,
    /// The end of the last variable that got one.
    addresses_end: u64,
}

impl Variables {
    pub fn new(module: &Module) -> Variables {
        Variables {
            of_global: vec![None; module.globals.len()],
            ..Variables::default()
        }
    }

    pub fn collect(&mut self, builder: &mut Builder) -> Result<()> {
        let (first, mut accesses, insts) = (
            self.list.len(),
            Vec::new(),
            builder
                .body
                .inst_list_of((Opcodes::FLOAT_BINARY | Opcodes::INT_BINARY).complement()),
        );
        self.of_local = FxHashMap::default();
        for &inst in &insts {
            builder.before(inst);
            match builder.body[inst].op {
                Op::Alloca { .. } => _ = self.number(builder, inst.into())?,
                Op::Cast(CastOp::PtrToInt | CastOp::PtrToAddr) => {
                    self.make_up_address(builder, inst)?
                }
                Op::Gep { .. } | Op::Cast(_) => {}
                op => {
                    for index in (0..builder.body.operands(inst).len())
                        .filter(|&at| op.accessed_operand() != Some(at))
                    {
                        self.pin(builder, builder.body.operand(inst, index))?;
                    }
                    self.add_access(builder, inst, &mut accesses)?;
                }
            }
        }
        let entry = builder.body.entry_block();
        for alloca in self.list[first..]
            .iter()
            .filter_map(|variable| variable.base.as_inst())
        {
            if builder.body.block_of(alloca) != entry {
                hoist(builder, alloca);
            }
        }
        self.functions.push(FunctionAccesses {
            id: builder.function,
            variables: first..self.list.len(),
            accesses,
        });
        Ok(())
    }

    /// The number of the variable that starts at `base`, if it is one.
    fn number(&mut self, builder: &mut Builder, base: Value) -> Result<Option<usize>> {
        let global = builder.module.as_global(base);
        if let Some(known) = global.map_or_else(
            || self.of_local.get(&base).copied(),
            |id| self.of_global[id.index()],
        ) {
            return Ok(Some(known));
        }
        let (ty, space) = (
            variable_type(builder, base),
            builder.module.types.space(builder.type_of(base)),
        );
        let (size, is_pinned) = match (ty, base.kind()) {
            _ if global.is_some() && space != Some(0) && space != Some(GROUPSHARED_SPACE) => {
                return Ok(None);
            }
            (Some(ty), _) => {
                let is_foreign = |id: GlobalId| {
                    builder.module.globals[id].initializer.is_none() && space == Some(0)
                };
                (
                    builder.module.types.size(ty),
                    global.is_some_and(is_foreign),
                )
            }
            (None, ValueKind::Arg(arg)) => (stated_size(builder, arg), true),
            (None, ValueKind::Inst(inst)) if matches!(builder.body[inst].op, Op::Alloca { .. }) => {
                let error = Diagnostic::error(
                    Code::Memory,
                    "DXIL has no local array whose length is computed at run time",
                );
                return Err(error
                    .at(builder.body[inst].span)
                    .help("give it the largest length that it can need")
                    .into());
            }
            _ => return Ok(None),
        };
        check_size(
            size,
            global.map_or(builder.span, |id| builder.module.globals[id].header.span),
        )?;
        match global {
            Some(id) => self.of_global[id.index()] = Some(self.list.len()),
            None => _ = self.of_local.insert(base, self.list.len()),
        }
        let (size, is_shared, touches) =
            (size as u32, space == Some(GROUPSHARED_SPACE), Vec::new());
        self.list.push(Variable {
            base,
            ty,
            size,
            is_shared,
            is_pinned,
            is_read: false,
            is_written: false,
            touches,
        });
        Ok(Some(self.list.len() - 1))
    }

    fn pin(&mut self, builder: &mut Builder, operand: Value) -> Result<()> {
        if builder
            .module
            .types
            .space(builder.type_of(operand))
            .is_some()
        {
            let base = Address::of(builder.module, builder.body, operand).base;
            self.number(builder, base)?
                .into_iter()
                .for_each(|number| self.list[number].is_pinned = true);
        }
        Ok(())
    }

    /// No integer can become a pointer again, so any numbers will do that keep variables apart and
    /// offsets true.
    fn make_up_address(&mut self, builder: &mut Builder, cast: InstId) -> Result<()> {
        let Address { base, offset } =
            Address::of(builder.module, builder.body, builder.body.operand(cast, 0));
        let start = match self.number(builder, base)? {
            Some(number) => self.address_of(builder, number)?,
            None if builder.module.is_zero(base) || builder.module.is_undefined(base) => 0,
            None => return Ok(()),
        };
        let address = offset.plus(start).emit(builder, 1);
        let address = builder.resize(address, builder.body[cast].ty, false);
        builder.replace(cast, address);
        Ok(())
    }

    fn address_of(&mut self, builder: &Builder, number: usize) -> Result<i32> {
        let Variable { base, ty, size, .. } = self.list[number];
        let refuse = |message| {
            let help = "compare or subtract indices in place of addresses";
            Err(Diagnostic::error(Code::Pointer, message)
                .at(builder.span)
                .help(help)
                .into())
        };
        let Some(ty) = ty else {
            return refuse("an exported function cannot know the address that its argument holds");
        };
        let align = variable_align(builder, base)
            .bytes()
            .unwrap_or(1)
            .max(builder.module.types.alignment(ty));
        let start = *self.addresses.entry(number).or_insert_with(|| {
            // A gap keeps the first variable from 0, and the end of each from the start of the
            // next.
            let start = (self.addresses_end + 1).next_multiple_of(align);
            self.addresses_end = start + u64::from(size);
            start
        });
        if self.addresses_end > i32::MAX as u64 {
            return refuse("the variables whose addresses are taken do not fit in 31 bits");
        }
        Ok(start as i32)
    }

    fn add_access(
        &mut self,
        builder: &mut Builder,
        inst: InstId,
        accesses: &mut Vec<Access>,
    ) -> Result<()> {
        let Some(Place { pointer, align, .. }) = Place::of(builder, inst) else {
            return Ok(());
        };
        let address = Address::of(builder.module, builder.body, pointer);
        let mut positions = Positions::of(builder, &address, align);
        let Some(number) = self.number(builder, address.base)? else {
            let is_nowhere =
                builder.module.is_undefined(address.base) || builder.module.is_zero(address.base);
            accesses.extend(is_nowhere.then_some(Access {
                inst,
                variable: None,
                positions,
            }));
            return Ok(());
        };
        if self.list[number].is_shared
            && let Some(operations) = atomics::from_load_or_store(builder, inst, positions)
        {
            for operation in operations {
                self.add_access(builder.before(operation), operation, accesses)?;
            }
            return Ok(());
        }
        if self.list[number].size == 0 && is_declaration(builder.module, address.base) {
            let error = Diagnostic::error(
                Code::Memory,
                "this variable is declared with no length, and DXIL cannot size it later",
            );
            return Err(error
                .at(builder.span)
                .help("declare it with the largest length that it can need")
                .into());
        }
        let (variable, ty, span) = (
            &mut self.list[number],
            accessed_type(builder, inst),
            builder.span,
        );
        let end =
            i64::from(positions.start).saturating_add_unsigned(builder.module.types.store_size(ty));
        if variable.ty.is_none() {
            check_size(end.max(0) as u64, span)?;
            variable.size = variable.size.max(end.max(0) as u32);
        } else if end.saturating_add(positions.period.into()) > variable.size.into() {
            // Only one value of the index stays inside.
            positions.period = 0;
        }
        let is_in_range = positions.start >= 0 && end <= variable.size.into();
        if is_in_range {
            let op = builder.body[inst].op;
            let is_atomic = matches!(op, Op::AtomicRmw { .. } | Op::CmpXchg { .. });
            variable.is_read |= !matches!(op, Op::Store { .. });
            variable.is_written |= !matches!(op, Op::Load { .. });
            for leaf in leaves(builder.module, ty, span)? {
                variable.touches.push(Touch {
                    ty: leaf.ty,
                    positions: positions.plus(leaf.offset),
                    is_atomic,
                    span,
                });
            }
            builder.check_growth_by(variable.touches.len())?;
        }
        accesses.push(Access {
            inst,
            variable: is_in_range.then_some(number),
            positions,
        });
        Ok(())
    }
}

fn is_declaration(module: &Module, base: Value) -> bool {
    module
        .as_global(base)
        .is_some_and(|global| module.globals[global].initializer.is_none())
}

/// How many bytes an argument's attributes say that it points at.
fn stated_size(
    Builder {
        module, function, ..
    }: &Builder,
    arg: ArgId,
) -> u64 {
    let attributes = module.attributes(
        module.functions[*function].attributes,
        FIRST_PARAMETER_SLOT + arg.index(),
    );
    let size = |attribute: &Attribute| match attribute.value {
        AttributeValue::Type(ty) => module.types.size(ty),
        AttributeValue::Int(bytes) if module.symbols.is(attribute.key, "dereferenceable") => bytes,
        _ => 0,
    };
    attributes.iter().map(size).max().unwrap_or(0)
}
