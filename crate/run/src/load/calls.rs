//! The steps for calls: of `dx.op` functions, and of the shader's own.

use std::collections::BTreeSet;

use super::function::Function;
use super::loader::{Loader, MOST_FIELDS, unsupported};
use crate::arithmetic;
use crate::kernel::Types;
use crate::pipeline::{Bank, Place};
use crate::scalar::I32;
use crate::shader::{Family, Operation, Step, View};
use crate::slot::Slot;
use crate::wave::lanes;
use crate::{operations, resources};
use container::Layouts;
use dxil::{DxOp, Program, ResourceClass, ResourceProperties, SemanticKind};
use ir::{FuncId, InstId, TypeId, Value};
use source::{Code, Diagnostic, Result};

/// In `barrier`'s mode and in the flags of shader model 6.8's barriers.
const SYNC_GROUP: u64 = 1;

impl Loader<'_> {
    pub fn declare_views(&mut self, program: &Program, layouts: Layouts) {
        for (resource, layout) in program.all_resources().zip(layouts.into_iter().flatten()) {
            let class = resource.properties.class;
            let first = Place {
                bank: Bank::Registers(class),
                space: resource.space,
                register: resource.lower_bound,
            };
            let view = self.add_view(
                resource.name.clone(),
                first,
                resource.range_size,
                resource.properties,
            );
            self.shader.views[view].layout = layout;
            self.views.by_class[class as usize].push(view);
            self.views.by_place.insert((first, 0, [0; 2]), view);
        }
    }

    fn add_view(
        &mut self,
        name: String,
        first: Place,
        count: u32,
        properties: ResourceProperties,
    ) -> usize {
        self.shader.views.push(View {
            name,
            first,
            count,
            properties,
            is_used: false,
            constant_registers: BTreeSet::new(),
            accessed_as: None,
            layout: None,
        });
        self.shader.views.len() - 1
    }
}

impl Function<'_, '_> {
    pub fn call(&mut self, inst: InstId, callee: FuncId) -> Result<Slot> {
        let name = self.module.function_name(callee);
        let arguments = self.body.call_args(inst);
        if name.starts_with("llvm.lifetime.") || name.starts_with("llvm.dbg.") {
            return Ok(0);
        }
        if !name.starts_with("dx.op.") {
            return self.call_function(inst, callee);
        }
        match self.operation_of(inst.into()) {
            Some((op, arguments)) if arguments.len() == op.class().parameters().len() => {
                self.operation(op, self.body[inst].ty, arguments)
            }
            _ => unsupported(format!(
                "@{name} with {} arguments is no operation of DXIL 1.8",
                arguments.len()
            )),
        }
    }

    fn call_function(&mut self, inst: InstId, callee: FuncId) -> Result<Slot> {
        let callee = self.loader.callee(callee)?;
        for (index, &argument) in self.body.call_args(inst).iter().enumerate() {
            let from = self.slot(argument)?;
            let width = self.width(self.body.type_of(self.module, argument))?;
            self.copy(
                from,
                callee.parameters + (index * MOST_FIELDS) as Slot,
                width,
            );
        }
        self.push(Step::Call(callee.label));
        Ok(self.copy_to_new(callee.result, self.width(self.body[inst].ty)?))
    }

    fn operation(&mut self, op: DxOp, result_type: TypeId, arguments: &[Value]) -> Result<Slot> {
        self.loader.uses_quads |=
            op.is_gradient() || matches!(op, DxOp::QuadReadLaneAt | DxOp::QuadOp | DxOp::QuadVote);
        self.loader.shader.writes_resources |= resources::writes(op);
        let stage = self.loader.shader.stage;
        if !op.is_in_stage(stage) {
            return unsupported(format!(
                "a {} shader cannot use the operation {}",
                stage.name(),
                op.name()
            ));
        }
        if let Some(kind) = system_value(op) {
            return Ok(self.loader.system_value(kind));
        }
        if let Some(kernel) = operations::kernel(op) {
            let to = self.scalar(result_type)?;
            let from = arguments
                .first()
                .map_or(Ok(to), |&first| self.scalar_of(first))?;
            let operands = self.operands(arguments)?;
            return Ok(self.compute(kernel, Types { from, to }, operands));
        }
        let family = match op {
            DxOp::CreateHandle
            | DxOp::CreateHandleFromBinding
            | DxOp::CreateHandleFromHeap
            | DxOp::AnnotateHandle => {
                return self.handle(op, arguments);
            }
            DxOp::Barrier | DxOp::BarrierByMemoryType | DxOp::BarrierByMemoryHandle => {
                let flags = arguments
                    .last()
                    .and_then(|&flags| self.module.as_int(flags));
                if flags.is_some_and(|flags| flags & SYNC_GROUP != 0) {
                    self.push(Step::Barrier);
                }
                return Ok(0);
            }
            DxOp::ThreadId
            | DxOp::GroupId
            | DxOp::ThreadIdInGroup
            | DxOp::FlattenedThreadIdInGroup => {
                return self.read_thread_value(op, arguments);
            }
            DxOp::LoadInput
            | DxOp::EvalCentroid
            | DxOp::EvalSampleIndex
            | DxOp::EvalSnapped
            | DxOp::AttributeAtVertex => {
                return self.read_input(op, result_type, arguments);
            }
            DxOp::StoreOutput => {
                self.write_output(arguments)?;
                return Ok(0);
            }
            DxOp::Discard => {
                let condition = self.slot(arguments[0])?;
                self.loader.shader.discards = true;
                self.push(Step::Discard { condition });
                return Ok(0);
            }
            DxOp::Pack4x8 => Family::Pack,
            DxOp::Dot2 | DxOp::Dot3 | DxOp::Dot4 => Family::Dot,
            _ if resources::takes_sampler(op) => Family::Sample,
            _ if lanes::executes(op) => Family::Wave,
            _ if resources::executes(op) => Family::Resource,
            _ => Family::Arithmetic(operations::wide(op).ok_or_else(|| cannot_run(op))?),
        };
        self.general_operation(family, op, result_type, arguments)
    }

    fn general_operation(
        &mut self,
        family: Family,
        op: DxOp,
        result: TypeId,
        arguments: &[Value],
    ) -> Result<Slot> {
        let ty = match op.class().overloaded_parameter() {
            Some(overloaded) => self.scalar_of(arguments[overloaded])?,
            None => self.scalar(self.module.types.member(result, 0).unwrap_or(result))?,
        };
        let arguments: Box<[Slot]> = arguments
            .iter()
            .map(|&argument| self.slot(argument))
            .collect::<Result<_>>()?;
        if let Some(&view) = arguments
            .first()
            .and_then(|handle| self.loader.views.by_handle.get(handle))
            && !matches!(op, DxOp::GetDimensions | DxOp::BufferUpdateCounter)
        {
            self.loader.shader.views[view].accessed_as.get_or_insert(ty);
        }
        let fields = self.width(result)?;
        let result = self.loader.new_slots(fields as usize);
        self.push(Step::Operation(
            family,
            Operation {
                op,
                ty,
                arguments,
                result,
                fields,
            },
        ));
        Ok(result)
    }

    fn handle(&mut self, op: DxOp, arguments: &[Value]) -> Result<Slot> {
        let (view, register) = match op {
            DxOp::CreateHandle => {
                let [class, id] =
                    [0, 1].map(|at| self.module.as_int(arguments[at]).unwrap_or(u64::MAX) as usize);
                (
                    self.loader
                        .views
                        .by_class
                        .get(class)
                        .and_then(|views| views.get(id))
                        .copied(),
                    arguments[2],
                )
            }
            DxOp::CreateHandleFromBinding => {
                let [register, _, space, class] = self.constant_words(arguments[0]);
                let place = ResourceClass::from_number(class).map(|c| Place {
                    bank: Bank::Registers(c),
                    space,
                    register,
                });
                (
                    place
                        .and_then(|place| self.loader.views.by_place.get(&(place, 0, [0; 2])))
                        .copied(),
                    arguments[1],
                )
            }
            // Its annotation makes the handle.
            DxOp::CreateHandleFromHeap => return Ok(0),
            _ => match self.operation_of(arguments[0]) {
                Some((DxOp::CreateHandleFromHeap, &[index, is_sampler, _])) => {
                    (Some(self.heap_view(index, is_sampler, arguments[1])), index)
                }
                _ => return self.slot(arguments[0]),
            },
        };
        let Some(view) = view else {
            return unsupported("a handle names no resource of `!dx.resources`".into());
        };
        self.loader.shader.views[view].is_used = true;
        self.loader.shader.views[view]
            .constant_registers
            .extend(self.module.as_int(register).map(|number| number as u32));
        let operands = [
            self.slot(register)?,
            self.loader.constant(1),
            self.loader.constant((view as u64) << 32),
        ];
        let handle = self.compute(arithmetic::ADVANCE_POINTER, Types::both(I32), operands);
        self.loader.views.by_handle.insert(handle, view);
        Ok(handle)
    }

    fn heap_view(&mut self, index: Value, is_sampler: Value, properties: Value) -> usize {
        let bank = if self.module.is_zero(is_sampler) {
            Bank::ResourceHeap
        } else {
            Bank::SamplerHeap
        };
        let (register, count) = self
            .module
            .as_int(index)
            .map_or((0, u32::MAX), |index| (index as u32, 1));
        let [kind, details, ..] = self.constant_words(properties);
        let first = Place {
            bank,
            space: 0,
            register,
        };
        let words = [kind, details];
        self.loader
            .views
            .by_place
            .get(&(first, count, words))
            .copied()
            .unwrap_or_else(|| {
                let view = self.loader.add_view(
                    String::new(),
                    first,
                    count,
                    ResourceProperties::from_words(words),
                );
                self.loader
                    .views
                    .by_place
                    .insert((first, count, words), view);
                view
            })
    }

    /// The first fields of a constant struct of integers.
    fn constant_words(&self, value: Value) -> [u32; 4] {
        let fields = value
            .as_const()
            .map_or(&[][..], |constant| self.module.const_operands(constant));
        [0, 1, 2, 3].map(|at| {
            fields
                .get(at)
                .and_then(|&field| self.module.as_int(field))
                .unwrap_or(0) as u32
        })
    }
}

impl<'a> Function<'_, 'a> {
    /// The operation that gives `value`, and its arguments after the opcode.
    fn operation_of(&self, value: Value) -> Option<(DxOp, &'a [Value])> {
        let inst = value
            .as_inst()
            .filter(|&inst| self.body[inst].op.callee().is_some())?;
        let (&opcode, arguments) = self.body.call_args(inst).split_first()?;
        Some((DxOp::from_number(self.module.as_int(opcode)?)?, arguments))
    }
}

/// The system value that an operation reads in place of an element of the signature.
fn system_value(op: DxOp) -> Option<SemanticKind> {
    Some(match op {
        DxOp::SampleIndex => SemanticKind::SampleIndex,
        DxOp::Coverage => SemanticKind::Coverage,
        DxOp::InnerCoverage => SemanticKind::InnerCoverage,
        DxOp::ViewID => SemanticKind::ViewId,
        DxOp::StartVertexLocation => SemanticKind::StartVertexLocation,
        DxOp::StartInstanceLocation => SemanticKind::StartInstanceLocation,
        _ => return None,
    })
}

fn cannot_run(op: DxOp) -> Diagnostic {
    Diagnostic::error(
        Code::Unsupported,
        format!(
            "the operation {} ({}) is not supported by `run`",
            op.name(),
            op as u32
        ),
    )
    .help("ray queries and sampler feedback need a GPU")
}
