//! The resources that a program declares, and where each uniform variable lies in its buffer.

use cranelift_entity::{EntityRef, SecondaryMap};
use dxil::{Resource, ResourceClass, ResourceKind};
use source::{Code, Diagnostic, Result, Span, fail, limits};

use crate::options::Options;
use crate::program::{BufferId, Global, GlobalId, GlobalKind, Program, Register};
use crate::types::layout::{Layout, ROW, align};
use crate::types::table::{Object, Type, Types};

/// The size of a range that has no end.
pub const UNBOUNDED: u32 = u32::MAX;

/// One range of registers.
pub struct Binding {
    pub name: String,
    pub contents: Contents,
    pub space: Option<u32>,
    /// Without one, `dxil-resource-implicit-binding` finds it a place, in the order of the list.
    pub register: Option<u32>,
    pub size: u32,
    /// The global that holds its name, once a handle is made.
    pub name_global: Option<ir::GlobalId>,
}

#[derive(Clone, Copy)]
pub enum Contents {
    Object(Object),
    /// A `cbuffer` or a `tbuffer` of so many bytes.
    Constants(ResourceKind, u64),
}

#[derive(Default)]
pub struct Bindings {
    pub all: Vec<Binding>,
    pub of_buffer: SecondaryMap<BufferId, u32>,
    /// The first binding of each uniform variable that holds resources.
    pub of_global: SecondaryMap<GlobalId, u32>,
    /// The byte offset of each uniform variable.
    pub offsets: SecondaryMap<GlobalId, u64>,
}

impl Bindings {
    /// Lists the resources in the order in which DXC gives them registers: as they are declared, and
    /// then those inside structs.
    pub fn of(program: &Program, options: &Options, rows: &mut Layout) -> Result<Bindings> {
        let mut bindings = Bindings::default();
        let mut buffers = program.buffers.iter().peekable();
        let mut in_structs = Vec::new();
        for position in 0..=program.globals.len() {
            while let Some((id, _)) = buffers.next_if(|(_, buffer)| buffer.position <= position) {
                bindings.add_buffer(program, id, rows)?;
            }
            let id = GlobalId::new(position);
            let Some(global) = program
                .globals
                .get(id)
                .filter(|global| matches!(global.kind, GlobalKind::Uniform(_)))
            else {
                continue;
            };
            match program.types.innermost(global.variable.ty) {
                Type::Object(_) => bindings.add_global(&program.types, id, global)?,
                other if program.types.holds_objects(other) => in_structs.push((id, global)),
                _ => {}
            }
        }
        for (id, global) in in_structs {
            bindings.add_global(&program.types, id, global)?;
        }
        for binding in &mut bindings.all {
            binding.space = binding.space.or(options
                .auto_binding_space
                .filter(|_| binding.register.is_none()));
            // A library leaves these to its linker.
            if options.is_library()
                && options.auto_binding_space.is_none()
                && binding.register.is_none()
            {
                binding.register = Some(Resource::UNASSIGNED);
                binding.space.get_or_insert(Resource::UNASSIGNED);
            }
        }
        Ok(bindings)
    }

    fn add_buffer(&mut self, program: &Program, id: BufferId, rows: &mut Layout) -> Result<()> {
        let buffer = &program.buffers[id];
        let (kind, class) = match buffer.is_tbuffer {
            true => (ResourceKind::TBuffer, ResourceClass::Srv),
            false => (ResourceKind::CBuffer, ResourceClass::CBuffer),
        };
        let size = self.lay_out(program, id, rows)?;
        let (space, register) = stated(&buffer.registers, class);
        if let (None, Some(wrong)) = (
            register,
            buffer
                .registers
                .iter()
                .find(|register| register.slot.is_some()),
        ) {
            return fail(
                Code::Resource,
                wrong.span,
                format!("this buffer needs a `{}` register", class.letter()),
            );
        }
        let space = if id == BufferId::GLOBALS {
            Some(0)
        } else {
            space
        };
        self.of_buffer[id] = self.all.len() as u32;
        self.all.push(Binding {
            name: buffer.name.clone(),
            contents: Contents::Constants(kind, size),
            space,
            register,
            size: 1,
            name_global: None,
        });
        Ok(())
    }

    /// Places a buffer's members, and gives its size. Those without an offset follow all the others.
    fn lay_out(&mut self, program: &Program, id: BufferId, rows: &mut Layout) -> Result<u64> {
        let types = &program.types;
        let members = program.buffers[id]
            .members
            .iter()
            .map(|&member| (member, &program.globals[member]));
        let mut placed: Vec<(u64, u64, Span)> = Vec::new();
        let mut unplaced = Vec::new();
        for (member, global) in members {
            let size = rows.size(types, global.variable.ty);
            match stated_offset(global, id) {
                _ if size == 0 => {}
                Some(offset) if rows.place(types, global.variable.ty, offset) != offset => {
                    return fail(
                        Code::Resource,
                        global.variable.span,
                        "at this offset the variable crosses a register, or does not start one",
                    );
                }
                Some(offset) => {
                    self.offsets[member] = offset;
                    placed.push((offset, offset + size, global.variable.span));
                }
                None => unplaced.push((member, global.variable.ty, size)),
            }
        }
        placed.sort_by_key(|&(start, ..)| start);
        if let Some(pair) = placed.windows(2).find(|pair| pair[0].1 > pair[1].0) {
            let error =
                Diagnostic::error(Code::Resource, "this variable overlaps another").at(pair[1].2);
            return Err(error.note(pair[0].2, "the other one").into());
        }
        let mut end = placed.last().map_or(0, |&(_, end, _)| end);
        let mut is_row_of_minimum_precision = false;
        for (member, ty, size) in unplaced {
            // A row holds either minimum precision or full precision.
            if !matches!(ty, Type::Array(_)) {
                let last = types.flatten(ty).last().and_then(|last| last.numeric());
                let is_minimum = last.is_some_and(|numeric| numeric.scalar.is_minimum_precision());
                if is_minimum != std::mem::replace(&mut is_row_of_minimum_precision, is_minimum) {
                    end = align(end, ROW);
                }
            }
            self.offsets[member] = rows.place(types, ty, end);
            end = self.offsets[member] + size;
        }
        Ok(end)
    }

    fn add_global(&mut self, types: &Types, id: GlobalId, global: &Global) -> Result<()> {
        let variable = &global.variable;
        let first = self.all.len();
        if first + types.summary(variable.ty).objects as usize > limits::ITEMS {
            return fail(
                Code::Limit,
                variable.span,
                format!("the program declares more than {} resources", limits::ITEMS),
            );
        }
        self.of_global[id] = first as u32;
        self.add_ranges(types, variable.ty, variable.name.clone(), 1);

        // The ranges of each class follow one another from the stated register on.
        let mut taken = [0_u32; 4];
        for binding in &mut self.all[first..] {
            let Contents::Object(object) = binding.contents else {
                continue;
            };
            let Some(class) = object.kind.class() else {
                return fail(
                    Code::Type,
                    variable.span,
                    format!(
                        "a `{}` cannot come from the application",
                        object.kind.name()
                    ),
                );
            };
            let (space, register) = stated(&global.registers, class);
            binding.space = space;
            binding.register =
                register.map(|register| register.saturating_add(taken[class as usize]));
            taken[class as usize] = taken[class as usize].saturating_add(binding.size);
        }
        Ok(())
    }

    /// Adds a range for each field of resource type. `size` counts the elements of the arrays around it.
    fn add_ranges(&mut self, types: &Types, ty: Type, name: String, size: u32) {
        match ty {
            Type::Array(id) => self.add_ranges(
                types,
                types[id].element,
                name,
                size.saturating_mul(types[id].length.unwrap_or(UNBOUNDED)),
            ),
            Type::Struct(id) => {
                for field in types[id]
                    .fields
                    .iter()
                    .filter(|field| types.holds_objects(field.ty))
                {
                    self.add_ranges(types, field.ty, format!("{name}.{}", field.name), size);
                }
            }
            Type::Object(id) => self.all.push(Binding {
                name,
                contents: Contents::Object(types[id]),
                space: None,
                register: None,
                size,
                name_global: None,
            }),
            _ => {}
        }
    }
}

/// The space and the register that are stated for a class. The last statement holds.
fn stated(registers: &[Register], class: ResourceClass) -> (Option<u32>, Option<u32>) {
    let mut own = registers.iter().rev().filter(|register| {
        register
            .slot
            .is_none_or(|(letter, _)| letter == class.letter())
    });
    let space = own.clone().find_map(|register| register.space);
    (
        space,
        own.find_map(|register| register.slot)
            .map(|(_, number)| number),
    )
}

/// A `cbuffer`'s members take `packoffset`, and those of `$Globals` a `c` register.
fn stated_offset(global: &Global, buffer: BufferId) -> Option<u64> {
    if buffer != BufferId::GLOBALS {
        return global.pack_offset.map(u64::from);
    }
    let row = global
        .registers
        .iter()
        .rev()
        .find_map(|register| register.slot.filter(|&(letter, _)| letter == 'c'));
    row.map(|(_, row)| u64::from(row) * ROW)
}
