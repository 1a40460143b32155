//! The resources that a program declares, and where each uniform variable lies in its buffer.

use cranelift_entity::{EntityRef, SecondaryMap};
use dxil::{Resource, ResourceClass, ResourceKind};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Result, Span, fail, limits};

use super::leaves::{Counts, Leaf, leaves};
use crate::options::Options;
use crate::program::{BufferId, Global, GlobalId, GlobalKind, Program, Register};
use crate::types::layout::{Layout, ROW, align};
use crate::types::numeric::Shape;
use crate::types::scalar::Scalar;
use crate::types::table::{Object, Type, Types};

/// The size of a range that has no end.
pub const UNBOUNDED: u32 = u32::MAX;

/// One range of registers.
pub struct Binding {
    pub name: String,
    pub contents: Contents,
    pub space: Option<u32>,
    /// Without one, `dxil-resource-implicit-binding` finds it a place.
    pub register: Option<u32>,
    /// Its turn at getting such a place.
    pub order: u32,
    pub size: u32,
    /// The lengths of the arrays that it is declared as, outermost first.
    pub lengths: Vec<u32>,
    /// The global that holds its name, once a handle is made.
    pub name_global: Option<ir::GlobalId>,
    /// For a resource among constants, the index of its [`Member`] and its place in that. Each of
    /// its elements is bound by itself.
    pub embedded: Option<(usize, Leaf)>,
}

impl Binding {
    fn new(
        name: String,
        contents: Contents,
        space: Option<u32>,
        register: Option<u32>,
        size: u32,
    ) -> Binding {
        Binding {
            name,
            contents,
            space,
            register,
            order: 0,
            size,
            lengths: Vec::new(),
            name_global: None,
            embedded: None,
        }
    }
}

/// A variable that has resources among its constants.
struct Member {
    is_in_globals: bool,
    /// How many resources it has.
    count: u32,
    next_order: u32,
}

#[derive(Clone, Copy)]
pub enum Contents {
    Object(Object),
    /// A `cbuffer` or a `tbuffer` of so many bytes.
    Constants(BufferId, ResourceKind, u64),
}

#[derive(Default)]
pub struct Bindings {
    pub all: Vec<Binding>,
    pub of_buffer: SecondaryMap<BufferId, u32>,
    /// The first binding of each uniform variable that holds resources.
    pub of_global: SecondaryMap<GlobalId, u32>,
    /// The byte offset of each uniform variable.
    pub offsets: SecondaryMap<GlobalId, u64>,
    members: Vec<Member>,
    embedded_count: usize,
    /// The binding of each embedded binding's element that is used.
    elements: FxHashMap<(u32, u32), u32>,
}

impl Bindings {
    pub fn of(program: &Program, options: &Options, rows: &mut Layout) -> Result<Bindings> {
        let mut bindings = Bindings::default();
        let mut buffers = program.buffers.iter().peekable();
        for position in 0..=program.globals.len() {
            while let Some((id, _)) = buffers.next_if(|(_, buffer)| buffer.position <= position) {
                bindings.add_buffer(program, options, id, rows)?;
            }
            let id = GlobalId::new(position);
            if let Some(global) = program.globals.get(id)
                && let GlobalKind::Uniform(buffer) = global.kind
                && program.types.holds_objects(global.variable.ty)
            {
                bindings.add_global(&program.types, id, global, buffer)?;
            }
        }
        bindings.put_in_order();
        bindings.drop_namespaces();
        for binding in &mut bindings.all {
            if binding.register.is_some() {
                continue;
            }
            binding.space = binding.space.or(options.auto_binding_space);
            // A library leaves these to its linker.
            if options.is_library() && options.auto_binding_space.is_none() {
                binding.register = Some(Resource::UNASSIGNED);
                binding.space.get_or_insert(Resource::UNASSIGNED);
            }
        }
        Ok(bindings)
    }

    fn add_buffer(
        &mut self,
        program: &Program,
        options: &Options,
        id: BufferId,
        rows: &mut Layout,
    ) -> Result<()> {
        let buffer = &program.buffers[id];
        let (kind, class) = match buffer.is_tbuffer {
            true => (ResourceKind::TBuffer, ResourceClass::Srv),
            false => (ResourceKind::CBuffer, ResourceClass::CBuffer),
        };
        let size = self.lay_out(program, options, id, rows)?;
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
        let contents = Contents::Constants(id, kind, size);
        self.all.push(Binding::new(
            buffer.name.clone(),
            contents,
            space,
            register,
            1,
        ));
        Ok(())
    }

    /// Places a buffer's members, and gives its size. Those without an offset follow all the others.
    fn lay_out(
        &mut self,
        program: &Program,
        options: &Options,
        id: BufferId,
        rows: &mut Layout,
    ) -> Result<u64> {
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
                _ if size == 0 => unplaced.push((member, global.variable.ty, size)),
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
            if size > 0 && !matches!(ty, Type::Array(_)) {
                let is_minimum = counts_as_minimum_precision(ty, options);
                if is_minimum != std::mem::replace(&mut is_row_of_minimum_precision, is_minimum) {
                    end = align(end, ROW);
                }
            }
            self.offsets[member] = rows.place(types, ty, end);
            end = self.offsets[member] + size;
        }
        Ok(end)
    }

    fn add_global(
        &mut self,
        types: &Types,
        id: GlobalId,
        global: &Global,
        buffer: BufferId,
    ) -> Result<()> {
        let variable = &global.variable;
        let span = variable.span;
        self.of_global[id] = self.all.len() as u32;
        let (mut leaves, _) = self.leaves(types, variable.ty, span)?;
        let is_bare = matches!(types.innermost(variable.ty), Type::Object(_));
        let is_range = is_bare && (buffer == BufferId::GLOBALS || leaves[0].count() == UNBOUNDED);
        if is_range {
            let leaf = leaves.remove(0);
            let (space, register) = stated(&global.registers, leaf.class);
            let contents = Contents::Object(leaf.object);
            let name = variable.name.clone();
            self.all.push(Binding {
                lengths: leaf.lengths(),
                ..Binding::new(name, contents, space, register, leaf.count())
            });
        }
        let mut registers = &global.registers[..];
        if is_range
            && let Some(object) = types.as_object(variable.ty)
            && types.holds_objects(object.element)
        {
            (leaves, _) = self.leaves(types, object.element, span)?;
            registers = &[];
        } else if let Some(object) = types.as_object(types.innermost(variable.ty))
            && types.holds_objects(object.element)
        {
            return fail(
                Code::Resource,
                span,
                "a constant buffer that holds resources must be a variable of its own",
            );
        }

        let member = self.members.len();
        let mut count = 0;
        for leaf in leaves {
            count += leaf.count() as usize;
            // As in DXC, a member's register is always in space 0.
            let (_, register) = stated(registers, leaf.class);
            let (contents, space) = (Contents::Object(leaf.object), register.map(|_| 0));
            let mut binding = Binding::new(
                variable.name.clone(),
                contents,
                space,
                register,
                leaf.count(),
            );
            binding.embedded = Some((member, leaf));
            self.all.push(binding);
        }
        self.embedded_count += count;
        if self.embedded_count > limits::ITEMS {
            return too_many(span);
        }
        let is_in_globals = buffer == BufferId::GLOBALS && !is_bare;
        self.members.push(Member {
            is_in_globals,
            count: count as u32,
            next_order: 0,
        });
        Ok(())
    }

    fn leaves(&self, types: &Types, ty: Type, span: Span) -> Result<(Vec<Leaf>, Counts)> {
        if self.all.len() + types.summary(ty).objects as usize > limits::ITEMS {
            return too_many(span);
        }
        leaves(types, ty, span)
    }

    /// DXC gives registers to the resources that are variables, then to those among the constants
    /// of `$Globals` and of the other buffers, and last to `tbuffer`s.
    fn put_in_order(&mut self) {
        let mut next = self.all.len() as u32;
        for is_in_globals in [true, false] {
            for member in &mut self.members {
                if member.is_in_globals == is_in_globals {
                    member.next_order = next;
                    next += member.count;
                }
            }
        }
        for (position, binding) in (0..).zip(&mut self.all) {
            let kind = match binding.contents {
                Contents::Object(object) => object.kind.resource_kind(),
                Contents::Constants(_, kind, _) => Some(kind),
            };
            binding.order = if kind == Some(ResourceKind::TBuffer) {
                next + position
            } else {
                position
            };
        }
    }

    /// DXC names a resource without its namespaces. One keeps them where that would make two alike,
    /// since a linker knows resources by their names.
    fn drop_namespaces(&mut self) {
        if !self.all.iter().any(|binding| binding.name.contains("::")) {
            return;
        }
        let mut owners: FxHashMap<String, Option<String>> = FxHashMap::default();
        for binding in &self.all {
            let owner = owners.entry(unqualified(&binding.name).into());
            let owner = owner.or_insert_with(|| Some(binding.name.clone()));
            owner.take_if(|owner| *owner != binding.name);
        }
        for binding in &mut self.all {
            let short = unqualified(&binding.name);
            if owners[short].is_some() {
                binding.name = short.into();
            }
        }
    }

    /// The binding of one element of an embedded resource. The elements of one variable get their
    /// registers in the order in which they are first asked for.
    pub fn element(&mut self, number: u32, index: u32) -> u32 {
        let whole = &self.all[number as usize];
        let Some((member, leaf)) = &whole.embedded else {
            return number;
        };
        if let Some(&known) = self.elements.get(&(number, index)) {
            return known;
        }
        let (suffix, offset) = leaf.element(index);
        let register = whole.register.map(|first| first.saturating_add(offset));
        let mut binding = Binding::new(
            format!("{}{suffix}", whole.name),
            whole.contents,
            whole.space,
            register,
            1,
        );
        binding.order = self.members[*member].next_order;
        self.members[*member].next_order += 1;
        let element = self.all.len() as u32;
        self.elements.insert((number, index), element);
        self.all.push(binding);
        element
    }
}

/// A variable's name without its namespaces.
pub fn unqualified(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

fn too_many<T>(span: Span) -> Result<T> {
    fail(
        Code::Limit,
        span,
        format!("the program declares more than {} resources", limits::ITEMS),
    )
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

/// Whether a constant goes into a row of minimum precision. DXC puts a matrix of `bool` there too.
fn counts_as_minimum_precision(ty: Type, options: &Options) -> bool {
    ty.numeric()
        .is_some_and(|numeric| match (numeric.scalar, numeric.shape) {
            (Scalar::Bool, Shape::Matrix(..)) => !options.has_16_bit_types,
            (scalar, _) => scalar.is_minimum_precision(),
        })
}
