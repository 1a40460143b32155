//! Global variables: their places and their initialization.

use dxil::analysis::intrinsics::Intrinsic;
use dxil::{DxOp, GROUPSHARED_SPACE};
use ir::{ConstId, Global as IrGlobal, Header, Linkage, Name, TypeId};
use source::Result;

use super::generator::Generator;
use super::place::{Place, Space, Storage};
use crate::evaluate::{Components, Evaluator};
use crate::program::{BufferId, Global, GlobalId, GlobalKind, Program};
use crate::syntax::tree::Modifiers;
use crate::types::object::ObjectKind;
use crate::types::table::Type;

/// A global's first value, if it is known while compiling.
fn constant_value<'p>(program: &'p Program, global: &'p Global) -> Option<Components<'p>> {
    match &global.variable.value {
        Some(value) => Some(value.into()),
        None => Evaluator {
            program,
            function: None,
        }
        .components(global.initializer.as_ref()?),
    }
}

/// Whether code has to run to give a global its first value.
pub fn needs_initialization(program: &Program, global: &Global) -> bool {
    match global.initializer {
        _ if global.variable.ty == Type::String => false,
        Some(_) => constant_value(program, global).is_none(),
        None => program.types.holds_objects(global.variable.ty),
    }
}

impl<'p> Generator<'_, 'p> {
    pub fn global(&mut self, id: GlobalId) -> Place {
        let global = &self.program.globals[id];
        if let GlobalKind::Uniform(buffer) = global.kind {
            return self.uniform(id, buffer);
        }
        if let Some(known) = &self.unit.globals[id] {
            return known.clone();
        }
        let mut place = self.define_global(global);
        place.is_precise = global.variable.modifiers.contains(Modifiers::PRECISE);
        self.unit.globals[id].insert(place).clone()
    }

    fn define_global(&mut self, global: &'p Global) -> Place {
        let variable = &global.variable;
        let value = constant_value(self.program, global);
        let is_constant = value.is_some() && (variable.value.is_some() || !variable.is_written);
        if let (true, Some(value), Some(numeric)) = (is_constant, &value, variable.ty.numeric()) {
            return Place::register(variable.ty, self.constant(value, numeric.scalar));
        }
        let stored = self.memory_type(variable.ty, Space::Private);
        let (space, initializer) = match value {
            _ if global.kind == GlobalKind::GroupShared => {
                (Space::GroupShared, self.builder.module.const_undef(stored))
            }
            Some(value) if is_constant => {
                (Space::Constant, self.stored_constant(&value, variable.ty))
            }
            Some(value) => (Space::Private, self.stored_constant(&value, variable.ty)),
            None => (Space::Private, self.builder.module.const_zero(stored)),
        };
        let id = self.add_global(&variable.name, initializer, space);
        self.builder.module.globals[id].header.span = variable.span;
        Place::memory(
            variable.ty,
            self.builder.module.global_address(id).into(),
            space,
        )
    }

    pub fn add_global(&mut self, name: &str, initializer: ConstId, space: Space) -> ir::GlobalId {
        let module = &mut *self.builder.module;
        let header = Header::new(Name::Text(module.symbols.intern(name)), Linkage::Internal);
        let address_space = if space == Space::GroupShared {
            GROUPSHARED_SPACE
        } else {
            0
        };
        let mut global = IrGlobal::new(
            header,
            module.constants[initializer].ty,
            address_space,
            Some(initializer),
        );
        global.is_constant = space == Space::Constant;
        module.add_global(global)
    }

    /// A struct or an array whose value is known, in memory of its own.
    pub fn constant_table(&mut self, value: ConstId, ty: Type) -> Place {
        let id = self.add_global("constant", value, Space::Constant);
        Place::memory(
            ty,
            self.builder.module.global_address(id).into(),
            Space::Constant,
        )
    }

    /// Runs a global's initializer, whose value is no constant.
    pub fn initialize_global(&mut self, id: GlobalId) -> Result<()> {
        let global = &self.program.globals[id];
        self.builder.span = global.variable.span;
        let place = self.global(id);
        match &global.initializer {
            Some(initializer) => self.assign(&place, initializer),
            None => self.allocate_ray_queries(&place),
        }
    }

    /// Initializes a function's `static` variable the first time that the thread gets here.
    pub fn static_local(&mut self, id: GlobalId) -> Result<()> {
        let global = &self.program.globals[id];
        if !needs_initialization(self.program, global) {
            return Ok(());
        }
        let guard = match self.unit.guards[id] {
            Some(known) => known,
            None => {
                let zero = self.builder.module.const_i32(0);
                let guard = self.add_global(
                    &format!("{}.guard", global.variable.name),
                    zero,
                    Space::Private,
                );
                *self.unit.guards[id].insert(self.builder.module.global_address(guard).into())
            }
        };
        let guard = Place::memory(Type::BOOL, guard, Space::Private);
        let (first_time, done) = (self.block("static.init"), self.block("static.done"));
        let is_initialized = self.load(&guard)?;
        self.builder.branch_if(is_initialized, done, first_time);
        self.enter(first_time);
        self.initialize_global(id)?;
        let yes = self.builder.int(TypeId::I1, 1);
        self.store(&guard, yes)?;
        self.fall_into(done);
        Ok(())
    }

    /// A ray query comes to be where its variable is declared.
    pub fn allocate_ray_queries(&mut self, place: &Place) -> Result<()> {
        if !self.types.holds_objects(place.ty) {
            return Ok(());
        }
        self.for_each_leaf(
            place,
            &mut |this, leaf| match this.types.as_object(leaf.ty) {
                Some(object) if object.kind == ObjectKind::RayQuery => {
                    let flags = this.builder.i32(object.number);
                    let query = this.operation(DxOp::AllocateRayQuery, TypeId::VOID, &[flags])?;
                    this.store(leaf, query)
                }
                _ => Ok(()),
            },
        )
    }

    fn uniform(&mut self, id: GlobalId, buffer: BufferId) -> Place {
        let ty = self.program.globals[id].variable.ty;
        let summary = self.types.summary(ty);
        let index = self.builder.i32(0);
        let pointer = (summary.numbers > 0 || summary.objects == 0).then(|| {
            let handle = self.range_handle(self.unit.bindings.of_buffer[buffer], index);
            let base = self.intrinsic(Intrinsic::GetBasePointer, TypeId::PTR, &[handle]);
            self.builder
                .offset_pointer(base, self.unit.bindings.offsets[id])
        });
        match pointer {
            Some(pointer) if summary.objects == 0 => {
                Place::memory(ty, pointer, Space::ConstantBuffer)
            }
            _ => Place::new(
                ty,
                Storage::Uniform {
                    pointer,
                    binding: self.unit.bindings.of_global[id],
                    index,
                },
            ),
        }
    }
}
