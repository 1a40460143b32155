//! Turns finished DXIL into a [`Shader`].

mod calls;
mod control;
mod instructions;
mod order;
mod parts;
mod signature;
mod variables;

use rustc_hash::FxHashMap;

use super::arithmetic;
use super::kernel::{Kernel, Types};
use super::scalar::{I64, Scalar};
use super::shader::{Label, Shader, Slot, Step};
use container::Container;
use dxil::{Entry, Program, ShaderFlags, Stage};
use ir::{Body, ConstKind, FuncId, Module, Type, TypeId, Value, ValueKind};
use source::limits;
use source::{Code, Diagnostic, Result, Span, fail};

/// Direct3D's limit on the threads of a group.
const MOST_THREADS: u64 = 1024;

/// The fields of the widest struct that an operation gives.
const MOST_FIELDS: usize = 8;

/// `bytes` is a container, or bare bitcode.
pub fn load(bytes: &[u8]) -> Result<Shader> {
    let module = container::read_module(bytes)?;
    let mut program = Program::read(&module).map_err(|error| error.at_bytes(0))?;
    let mut static_samplers = None;
    if bytes.starts_with(&container::MAGIC) {
        let container = Container::read(bytes)?;
        parts::restore_names(&container, &mut program);
        static_samplers = parts::static_samplers(&container)?;
    }
    Ok(Shader {
        static_samplers,
        ..load_program(&module, &program)?
    })
}

/// A shader with all that its metadata says, and no steps yet.
fn declared_shader(module: &Module, program: &Program, entry: &Entry) -> Result<Shader> {
    let mut shader = Shader::new(entry.stage);
    if entry.stage == Stage::Compute {
        let threads = entry
            .threads
            .iter()
            .fold(1_u64, |count, &side| count.saturating_mul(side.into()));
        if !(1..=MOST_THREADS).contains(&threads) {
            return unsupported(format!(
                "a group has 1 to {MOST_THREADS} threads, and this one has {threads}"
            ));
        }
        shader.threads = entry.threads;
    }
    let attributes = module.functions[entry.function].attributes;
    shader.helpers_join_wave_operations = module
        .string_attribute(attributes, "waveops-include-helper-lanes")
        .is_some();
    shader.has_early_depth_test = program.flags.contains(ShaderFlags::EARLY_DEPTH_STENCIL);
    shader.has_native_16_bit = program.has_native_16_bit();
    shader.wave_size = entry.wave_size;
    Ok(shader)
}

fn load_program(module: &Module, program: &Program) -> Result<Shader> {
    let can_run =
        |entry: &&Entry| matches!(entry.stage, Stage::Compute | Stage::Vertex | Stage::Pixel);
    let Some(entry) = program.entry().filter(can_run) else {
        let profile = program.model.stage.profile();
        return unsupported(format!(
            "only compute, vertex and pixel shaders can be run, and this one's profile is `{profile}`"
        ));
    };
    let mut loader = Loader {
        module,
        shader: declared_shader(module, program, entry)?,
        elements: signature::ElementIndex::default(),
        constants: FxHashMap::default(),
        addresses: vec![None; module.globals.len()],
        callees: vec![None; module.functions.len()],
        unloaded: Vec::new(),
        views: calls::ViewIndex::default(),
        uses_quads: false,
    };
    loader.constant(0);
    loader.add_null_variable();
    loader.declare_views(program);
    loader.declare_signatures(entry)?;
    loader.callee(entry.function)?;
    while let Some((function, body, callee)) = loader.unloaded.pop() {
        let mode =
            module.string_attribute(module.functions[function].attributes, "fp32-denorm-mode");
        let float = if mode.as_deref() == Some("preserve") {
            Scalar::Float
        } else {
            Scalar::FlushedFloat
        };
        let slots = vec![0; body.inst_count()];
        Function {
            loader: &mut loader,
            module,
            body,
            callee,
            float,
            slots,
        }
        .load()?;
    }
    let is_even = loader.shader.threads[..2]
        .iter()
        .all(|side| side.is_multiple_of(2));
    Ok(Shader {
        has_square_quads: loader.uses_quads && program.model.minor >= 6 && is_even,
        ..loader.shader
    })
}

fn unsupported<T>(message: String) -> Result<T> {
    fail(Code::Unsupported, Span::NONE, message)
}

struct Loader<'a> {
    module: &'a Module,
    shader: Shader,
    constants: FxHashMap<u64, Slot>,
    /// By global.
    addresses: Vec<Option<u64>>,
    /// By function.
    callees: Vec<Option<Callee>>,
    unloaded: Vec<(FuncId, &'a Body, Callee)>,
    views: calls::ViewIndex,
    elements: signature::ElementIndex,
    uses_quads: bool,
}

/// DXIL has no recursion, so a function's parameters, result and locals each have one place.
#[derive(Clone, Copy)]
struct Callee {
    label: Label,
    /// Each parameter has [`MOST_FIELDS`] slots.
    parameters: Slot,
    result: Slot,
}

impl Loader<'_> {
    fn new_slots(&mut self, count: usize) -> Slot {
        let first = self.shader.slots;
        self.shader.slots = first
            .saturating_add(count as u32)
            .min(limits::RUN_STATE_BYTES as u32);
        first
    }

    fn new_labels(&mut self, count: usize) -> Label {
        let first = self.shader.labels.len();
        self.shader.labels.resize(first + count, 0);
        first as Label
    }

    fn place_label(&mut self, label: Label) {
        self.shader.labels[label as usize] = self.shader.steps.len() as u32;
    }

    fn constant(&mut self, bits: u64) -> Slot {
        self.constants.get(&bits).copied().unwrap_or_else(|| {
            let slot = self.constant_fields(&[bits]);
            self.constants.insert(bits, slot);
            slot
        })
    }

    fn constant_fields(&mut self, fields: &[u64]) -> Slot {
        let first = self.new_slots(fields.len());
        self.shader
            .constants
            .extend((first..).zip(fields.iter().copied()));
        first
    }

    fn callee(&mut self, function: FuncId) -> Result<Callee> {
        if let Some(callee) = self.callees[function.index()] {
            return Ok(callee);
        }
        let Some(body) = &self.module.functions[function].body else {
            return unsupported(format!(
                "@{} has no body to run",
                self.module.function_name(function)
            ));
        };
        let parameters = self.new_slots(body.args.len() * MOST_FIELDS);
        let result = self.new_slots(MOST_FIELDS);
        let callee = Callee {
            label: self.new_labels(1),
            parameters,
            result,
        };
        self.callees[function.index()] = Some(callee);
        self.unloaded.push((function, body, callee));
        self.shader.functions += 1;
        Ok(callee)
    }
}

/// One function while it is loaded.
struct Function<'l, 'a> {
    loader: &'l mut Loader<'a>,
    module: &'a Module,
    body: &'a Body,
    callee: Callee,
    /// What `float` is here.
    float: Scalar,
    /// By instruction. One that changes no bits shares its operand's.
    slots: Vec<Slot>,
}

impl Function<'_, '_> {
    fn scalar(&self, ty: TypeId) -> Result<Scalar> {
        Ok(match self.module.types[ty] {
            Type::Int(bits @ 1..=64) => Scalar::Int(bits as u8),
            Type::Half => Scalar::Half,
            Type::Float => self.float,
            Type::Double => Scalar::Double,
            Type::Pointer { .. } => I64,
            _ => {
                let message = "the shader computes with a vector, an aggregate or an integer of more than 64 bits";
                let error = Diagnostic::error(Code::Unsupported, message);
                return Err(error
                    .help("DXIL up to shader model 6.8 has none: `validate` shows where")
                    .into());
            }
        })
    }

    fn scalar_of(&self, value: Value) -> Result<Scalar> {
        self.scalar(self.body.type_of(self.module, value))
    }

    /// How many slots a value takes.
    fn width(&self, ty: TypeId) -> Result<u32> {
        let fields = match self.module.types.fields(ty) {
            _ if ty == TypeId::VOID => &[],
            fields if (1..=MOST_FIELDS).contains(&fields.len()) => fields,
            _ => std::slice::from_ref(&ty),
        };
        fields
            .iter()
            .try_fold(0, |count, &field| self.scalar(field).map(|_| count + 1))
    }

    fn slot(&mut self, value: Value) -> Result<Slot> {
        let constant = match value.kind() {
            ValueKind::Inst(inst) => return Ok(self.slots[inst.index()]),
            ValueKind::Arg(arg) => {
                return Ok(self.callee.parameters + (arg.index() * MOST_FIELDS) as Slot);
            }
            ValueKind::Const(constant) => constant,
            ValueKind::Block(_) | ValueKind::Metadata(_) => return Ok(0),
        };
        let width = self.width(self.module.constants[constant].ty)? as usize;
        let members = match &self.module.constants[constant].kind {
            ConstKind::Aggregate(members) => members,
            _ => std::slice::from_ref(&constant),
        };
        let mut fields = [0; MOST_FIELDS];
        for (field, &member) in fields.iter_mut().zip(members) {
            *field = self.loader.evaluate(member, 0)?;
        }
        Ok(if width == 1 {
            self.loader.constant(fields[0])
        } else {
            self.loader.constant_fields(&fields[..width])
        })
    }

    /// The slots of up to three values.
    fn operands(&mut self, values: &[Value]) -> Result<[Slot; 3]> {
        let mut slots = [0; 3];
        for (slot, &value) in slots.iter_mut().zip(values) {
            *slot = self.slot(value)?;
        }
        Ok(slots)
    }

    fn push(&mut self, step: Step) {
        self.loader.shader.steps.push(step);
    }

    fn compute(&mut self, kernel: Kernel, types: Types, operands: [Slot; 3]) -> Slot {
        let result = self.loader.new_slots(1);
        self.push(Step::Compute {
            kernel,
            types,
            operands,
            result,
        });
        result
    }

    fn copy(&mut self, from: Slot, to: Slot, width: u32) {
        for field in 0..width {
            let operands = [from + field, 0, 0];
            self.push(Step::Compute {
                kernel: arithmetic::COPY,
                types: Types::both(I64),
                operands,
                result: to + field,
            });
        }
    }

    fn copy_to_new(&mut self, from: Slot, width: u32) -> Slot {
        let to = self.loader.new_slots(width as usize);
        self.copy(from, to, width);
        to
    }
}
