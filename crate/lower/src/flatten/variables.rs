//! Finds each variable and how it is accessed.

use std::ops::Range;

use dxil::GROUPSHARED_SPACE;
use dxil::analysis::address::Address;
use dxil::analysis::leaves::leaves;
use ir::{
    ArgId, Attribute, AttributeValue, Builder, CastOp, FIRST_PARAMETER_SLOT, FuncId, GlobalId,
    InstId, Module, Op, Opcodes, SecondaryMap, TypeId, Value, ValueKind,
};
use opt::memory::access::{Place, Positions, accessed_type, hoist, variable_type};
use opt::memory::join::check_size;
use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Result, Span};

use super::addresses::Addresses;
use super::atomics;
use super::interfaces::Interfaces;

/// One scalar that an access moves.
#[derive(Clone, Copy)]
pub struct ScalarAccess {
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
    pub escapes: bool,
    pub is_read: bool,
    pub is_written: bool,
    pub scalars: Vec<ScalarAccess>,
}

pub struct Access {
    pub inst: InstId,
    /// `None` if it lies outside every variable, which only code that never runs may do.
    pub variable: Option<usize>,
    pub positions: Positions,
}

pub struct FunctionAccesses {
    pub id: FuncId,
    /// The variables that it was the first to name, which include its own.
    pub variables: Range<usize>,
    pub accesses: Vec<Access>,
}

/// A variable's number is its index in `list`.
#[derive(Default)]
pub struct Variables {
    pub list: Vec<Variable>,
    pub functions: Vec<FunctionAccesses>,
    /// The numbers of the globals, and of the allocas and arguments of the current function.
    of_global: SecondaryMap<GlobalId, Option<usize>>,
    of_local: FxHashMap<Value, usize>,
    addresses: Addresses,
    interfaces: Interfaces,
}

impl Variables {
    /// No variables yet. The memory of `interfaces` will not count as one.
    pub fn apart_from(interfaces: Interfaces) -> Variables {
        Variables {
            interfaces,
            ..Variables::default()
        }
    }

    /// Adds the variables and accesses of one function.
    pub fn collect(&mut self, builder: &mut Builder) -> Result<()> {
        let first = self.list.len();
        let mut accesses = Vec::new();
        self.of_local = FxHashMap::default();
        for inst in builder.body.inst_list_of(!Opcodes::ARITHMETIC) {
            builder.before(inst);
            match builder.body[inst].op {
                Op::Alloca { .. } => {
                    self.number(builder, inst.into())?;
                }
                Op::Cast(CastOp::PtrToInt | CastOp::PtrToAddr) => {
                    self.replace_address(builder, inst)?
                }
                Op::Gep { .. } | Op::Cast(_) => {}
                _ => {
                    self.mark_escapes(builder, inst)?;
                    self.add_access(builder, inst, &mut accesses)?;
                }
            }
        }
        for variable in &self.list[first..] {
            if let Some(alloca) = variable.base.as_inst()
                && builder.body.block_of(alloca) != builder.body.entry_block()
            {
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

    /// The number of the variable that starts at `base`, if there is one. A new variable is added.
    fn number(&mut self, builder: &mut Builder, base: Value) -> Result<Option<usize>> {
        let global = builder.module.as_global(base);
        let known = match global {
            Some(id) => self.of_global[id],
            None => self.of_local.get(&base).copied(),
        };
        if known.is_some() || self.interfaces.type_at(builder, base).is_some() {
            return Ok(known);
        }
        let Some(variable) = Variable::at(builder, base)? else {
            return Ok(None);
        };
        let number = self.list.len();
        self.list.push(variable);
        if let Some(id) = global {
            self.of_global[id] = Some(number);
        } else {
            self.of_local.insert(base, number);
        }
        Ok(Some(number))
    }

    /// A variable escapes where a pointer into it is used for anything but an access.
    fn mark_escapes(&mut self, builder: &mut Builder, inst: InstId) -> Result<()> {
        let accessed = builder.body[inst].op.accessed_operand();
        for index in 0..builder.body.operands(inst).len() {
            let operand = builder.body.operand(inst, index);
            let ty = builder.type_of(operand);
            if Some(index) == accessed || builder.module.types.space(ty).is_none() {
                continue;
            }
            let base = Address::of(builder.module, builder.body, operand).base;
            if let Some(number) = self.number(builder, base)? {
                self.list[number].escapes = true;
            }
        }
        Ok(())
    }

    /// Replaces a `ptrtoint` of a pointer into a variable by arithmetic.
    fn replace_address(&mut self, builder: &mut Builder, cast: InstId) -> Result<()> {
        let pointer = builder.body.operand(cast, 0);
        let Address { base, offset } = Address::of(builder.module, builder.body, pointer);
        let start = match self.number(builder, base)? {
            Some(number) => {
                let ty = self.list[number].ty;
                self.addresses.of(builder, number, base, ty)?
            }
            None if points_nowhere(builder.module, base) => 0,
            None => return Ok(()),
        };
        let address = offset.plus(start).emit(builder, 1);
        let address = builder.resize(address, builder.body[cast].ty, false);
        builder.replace(cast, address);
        Ok(())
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
        let mut access = Access {
            inst,
            variable: None,
            positions: Positions::of(builder, &address, align),
        };
        let Some(number) = self.number(builder, address.base)? else {
            if points_nowhere(builder.module, address.base) {
                accesses.push(access);
            }
            return Ok(());
        };
        let variable = &mut self.list[number];
        if variable.is_shared
            && let Some(operations) = atomics::from_load_or_store(builder, inst, access.positions)
        {
            for operation in operations {
                self.add_access(builder.before(operation), operation, accesses)?;
            }
            return Ok(());
        }
        if variable.fit(builder, &mut access)? {
            variable.record(builder, &access)?;
            access.variable = Some(number);
        }
        accesses.push(access);
        Ok(())
    }
}

impl Variable {
    /// The variable that starts at `base`, if it is one, with no accesses yet.
    fn at(builder: &mut Builder, base: Value) -> Result<Option<Variable>> {
        let ty = variable_type(builder, base);
        let module = &*builder.module;
        let global = module.as_global(base);
        let space = module.types.space(builder.type_of(base));
        let is_shared = space == Some(GROUPSHARED_SPACE);
        if global.is_some() && space != Some(0) && !is_shared {
            return Ok(None);
        }
        let size = match (ty, base.kind()) {
            (Some(ty), _) => module.types.size(ty),
            (None, ValueKind::Arg(arg)) => stated_size(builder, arg),
            (None, ValueKind::Inst(inst)) if builder.body.is(inst, Opcodes::ALLOCA) => {
                let message = "DXIL has no local array whose length is computed at run time";
                let help = "give it the largest length that it can need";
                let error = Diagnostic::error(Code::Memory, message);
                return Err(error.at(builder.body[inst].span).help(help).into());
            }
            _ => return Ok(None),
        };
        let span = global.map_or(builder.span, |id| module.globals[id].header.span);
        check_size(size, span)?;
        let is_foreign = !is_shared && is_declaration(module, base);
        Ok(Some(Variable {
            base,
            ty,
            size: size as u32,
            is_shared,
            escapes: ty.is_none() || is_foreign,
            is_read: false,
            is_written: false,
            scalars: Vec::new(),
        }))
    }

    /// Says whether an access lies inside. An argument's size grows to take it in.
    fn fit(&mut self, builder: &Builder, access: &mut Access) -> Result<bool> {
        if self.size == 0 && is_declaration(builder.module, self.base) {
            let message = "this variable is declared with no length, and DXIL cannot size it later";
            let help = "declare it with the largest length that it can need";
            let error = Diagnostic::error(Code::Memory, message);
            return Err(error.at(builder.span).help(help).into());
        }
        let ty = accessed_type(builder, access.inst);
        let bytes = builder.module.types.store_size(ty);
        let positions = &mut access.positions;
        let end = i64::from(positions.start).saturating_add_unsigned(bytes);
        if self.ty.is_none() {
            let needed = end.max(0) as u64;
            check_size(needed, builder.span)?;
            self.size = self.size.max(needed as u32);
        } else if end.saturating_add(positions.period.into()) > self.size.into() {
            // Only one value of the index stays inside.
            positions.period = 0;
        }
        Ok(positions.start >= 0 && end <= self.size.into())
    }

    fn record(&mut self, builder: &Builder, access: &Access) -> Result<()> {
        let op = builder.body[access.inst].op;
        let is_atomic = matches!(op, Op::AtomicRmw { .. } | Op::CmpXchg { .. });
        self.is_read |= !matches!(op, Op::Store { .. });
        self.is_written |= !matches!(op, Op::Load { .. });
        let ty = accessed_type(builder, access.inst);
        for leaf in leaves(builder.module, ty, builder.span)? {
            self.scalars.push(ScalarAccess {
                ty: leaf.ty,
                positions: access.positions.plus(leaf.offset),
                is_atomic,
                span: builder.span,
            });
        }
        builder.check_growth_by(self.scalars.len())
    }
}

fn points_nowhere(module: &Module, base: Value) -> bool {
    module.is_zero(base) || module.is_undefined(base)
}

fn is_declaration(module: &Module, base: Value) -> bool {
    module
        .as_global(base)
        .is_some_and(|global| module.globals[global].initializer.is_none())
}

/// How many bytes an argument's attributes say that it points at.
fn stated_size(builder: &Builder, arg: ArgId) -> u64 {
    let module = &*builder.module;
    let list = module.functions[builder.function].attributes;
    let attributes = module.attributes(list, FIRST_PARAMETER_SLOT + arg.index());
    let size = |attribute: &Attribute| match attribute.value {
        AttributeValue::Type(ty) => module.types.size(ty),
        AttributeValue::Int(bytes) if module.symbols.is(attribute.key, "dereferenceable") => bytes,
        _ => 0,
    };
    attributes.iter().map(size).max().unwrap_or(0)
}
