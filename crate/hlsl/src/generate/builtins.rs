//! Generates calls of built-in functions, as their rows say.

use dxil::analysis::intrinsics::Intrinsic;
use dxil::shader_info::declare_for_struct;
use dxil::{DxOp, Effect, OpType, Overload, dx_type};
use ir::{AtomicOp, TypeId, Value, Values};
use source::{Code, Result};

use super::arithmetic::by_kind;
use super::calls::evaluation_order;
use super::generator::Generator;
use super::library::require_payload_qualifiers;
use super::memory::stored_position;
use super::place::{Place, Space, Storage};
use super::types::scalar_type;
use crate::builtins::operation::{Atomic, Operation};
use crate::builtins::signature::{Builtin, Pattern};
use crate::program::{Argument, Direction};
use crate::types::numeric::Shape;
use crate::types::object::ObjectKind;
use crate::types::scalar::Scalar;
use crate::types::table::Type;

/// A call whose arguments are evaluated.
pub struct Call {
    pub row: &'static Builtin,
    /// The object of a method, and then a place for each of the row's parameters that is passed.
    pub arguments: Vec<Option<Place>>,
    pub result: Type,
}

impl Call {
    pub fn argument(&self, name: &str) -> Option<&Place> {
        self.arguments[self.row.position(name)?].as_ref()
    }

    pub fn given(&self) -> impl Iterator<Item = &Place> {
        self.arguments.iter().flatten()
    }

    /// The arguments that are passed in registers, in order.
    pub fn values(&self) -> Values {
        let in_register = |place: &Place| {
            if let Storage::Register(value) = place.storage {
                Some(value)
            } else {
                None
            }
        };
        self.given().filter_map(in_register).collect()
    }

    /// The scalar of the first argument.
    pub fn scalar(&self) -> Scalar {
        self.given()
            .next()
            .and_then(|first| first.ty.numeric())
            .map_or(Scalar::U32, |numeric| numeric.scalar.concrete())
    }
}

impl<'p> Generator<'_, 'p> {
    #[inline(never)]
    pub fn builtin(
        &mut self,
        row: &'static Builtin,
        arguments: &'p [Option<Argument>],
        result: Type,
    ) -> Result<Place> {
        let has_destination = row
            .required
            .first()
            .is_some_and(|first| first.pattern == Pattern::Destination);
        let mut copies = Vec::new();
        let mut call = Call {
            row,
            arguments: vec![None; arguments.len()],
            result,
        };
        let mut order = evaluation_order(
            arguments.iter().map(Option::as_ref),
            row.receivers.is_some(),
        );
        if has_destination {
            // DXC does not count it as an output.
            order.sort_by_key(|&index| index == 0);
        }
        for index in order {
            call.arguments[index] = match &arguments[index] {
                None => None,
                Some(argument) if index == 0 && has_destination => {
                    Some(self.evaluate(&argument.expr)?)
                }
                Some(argument) if argument.direction == Direction::In => {
                    Some(self.snapshot(&argument.expr)?)
                }
                Some(argument) => Some(self.pass_out(argument, true, &mut copies)?),
            };
        }
        self.wave_operations += usize::from(row.operation.is_wave());
        let place = self.run_builtin(&call)?;
        self.copy_out(&copies)?;
        Ok(place)
    }

    #[inline(never)]
    fn run_builtin(&mut self, call: &Call) -> Result<Place> {
        let result = self.register_type(call.result);
        let value = match call.row.operation {
            Operation::Llvm(intrinsic) => self.intrinsic(intrinsic, result, &call.values()),
            Operation::ByKind(float, signed, unsigned) => self.intrinsic(
                by_kind(call.scalar(), float, signed, unsigned),
                result,
                &call.values(),
            ),
            Operation::Dxil(op, bytes) => self.single_operation(call, op, bytes)?,
            Operation::PerLane(op, bytes) => self.per_lane(call, op, bytes)?,
            Operation::Components(op) => self.by_component(call, op, false)?,
            Operation::Transposed(op) => self.by_component(call, op, true)?,
            Operation::Formula(formula) => self.formula(formula, call)?,
            Operation::Atomic(atomic) => return self.atomic(atomic, call),
            Operation::Texture(plain, clamped) => return self.texture(call, plain, clamped),
            Operation::Gather(channel) => return self.gather(call, channel),
            Operation::Method(method) => return self.method(method, call),
        };
        Ok(Place::register(call.result, value))
    }

    /// Stores a result for an `out` parameter, if the call passes one.
    pub fn give(&mut self, call: &Call, name: &str, value: Value) -> Result<()> {
        call.argument(name)
            .map_or(Ok(()), |place| self.store(place, value))
    }

    /// An argument as a DXIL operation takes it: a handle, or each of its scalars.
    fn operands(&mut self, argument: &Place, operands: &mut Values) -> Result<()> {
        for (value, ty) in self.components(argument)? {
            let is_resource = self
                .types
                .as_object(ty)
                .is_some_and(|object| object.kind != ObjectKind::RayQuery);
            operands.push(if is_resource {
                let handle = dx_type(self.builder.module, OpType::Handle);
                self.intrinsic(Intrinsic::CastHandle, handle, &[value])
            } else {
                value
            });
        }
        Ok(())
    }

    /// Calls an operation, with `bytes` wherever it takes an `i8`. `result` is a scalar of its result.
    fn call_with_bytes(
        &mut self,
        op: DxOp,
        operands: &[Value],
        bytes: &[u8],
        result: TypeId,
    ) -> Result<Value> {
        let (mut operands, mut bytes) = (operands.iter().copied(), bytes.iter());
        let mut overload = None;
        let mut arguments = Values::new();
        for parameter in op.class().parameters() {
            let argument = match parameter.ty {
                OpType::I8 => bytes
                    .next()
                    .map(|&byte| self.builder.int(TypeId::I8, byte.into())),
                _ => operands.next(),
            };
            if parameter.ty == OpType::T {
                overload = overload.or(argument.map(|argument| self.builder.type_of(argument)));
            }
            arguments.extend(argument);
        }
        self.operation(op, overload.unwrap_or(result), &arguments)
    }

    fn single_operation(&mut self, call: &Call, op: DxOp, bytes: &[u8]) -> Result<Value> {
        let mut given: Vec<&Place> = call.given().collect();
        if matches!(
            op,
            DxOp::Dot2AddHalf | DxOp::Dot4AddI8Packed | DxOp::Dot4AddU8Packed
        ) {
            // DXIL takes the sum first.
            given.rotate_right(1);
        }
        let payload = if op.has_overload(Overload::Pointer) {
            given.pop()
        } else {
            None
        };
        let mut operands = Values::new();
        for argument in given {
            self.operands(argument, &mut operands)?;
        }
        if let Some(payload) = payload {
            return self.call_with_payload(op, operands, payload);
        }
        let scalar = call
            .result
            .numeric()
            .map_or(TypeId::VOID, |numeric| scalar_type(numeric.scalar));
        let value = self.call_with_bytes(op, &operands, bytes, scalar)?;
        if op.effect() == Effect::NoReturn {
            self.builder.unreachable();
            self.enter_dead_block();
        }
        Ok(self.fields_as_vector(value))
    }

    /// DXIL gives several results as a struct.
    pub fn fields_as_vector(&mut self, value: Value) -> Value {
        let count = self
            .builder
            .module
            .types
            .fields(self.builder.type_of(value))
            .len() as u32;
        let fields: Values = (0..count)
            .map(|field| self.builder.extract(value, field))
            .collect();
        if count == 0 {
            value
        } else {
            self.vector(&fields)
        }
    }

    /// Calls an operation whose last operand points to a struct of the user's.
    fn call_with_payload(
        &mut self,
        op: DxOp,
        mut operands: Values,
        payload: &Place,
    ) -> Result<Value> {
        self.require(op)?;
        if self.types.holds_objects(payload.ty) {
            return self.refuse(Code::Type, "a payload cannot hold resources");
        }
        let pointer = match payload.storage {
            Storage::Memory(pointer, Space::Private) => pointer,
            Storage::Memory(pointer, Space::GroupShared) if op == DxOp::DispatchMesh => pointer,
            _ => {
                let copy = self.copied(payload)?;
                return self.call_with_payload(op, operands, &copy);
            }
        };
        let pointee = self.memory_type(payload.ty, Space::Private);
        if op == DxOp::DispatchMesh {
            self.unit.dispatched_bytes =
                self.unit.scalar_layout.size(self.types, payload.ty) as u32;
        }
        // DXC asks this only of the calls in an entry's own body.
        let caller = self.function.map(|id| &self.program.functions[id]);
        if op == DxOp::TraceRay && caller.is_some_and(|it| it.attribute("shader").is_some()) {
            require_payload_qualifiers(self.unit, payload.ty, self.builder.span)?;
        }
        let space = self
            .builder
            .module
            .types
            .space(self.builder.type_of(pointer))
            .unwrap_or(0);
        let callee = declare_for_struct(self.builder.module, op, pointee, space);
        operands.insert(0, self.builder.i32(op as u32));
        operands.push(pointer);
        Ok(self.builder.call(callee, &operands))
    }

    fn per_lane(&mut self, call: &Call, op: DxOp, bytes: &[u8]) -> Result<Value> {
        let values = call.values();
        let mut operands = Values::from_elem(values[0], 1);
        for &other in &values[1..] {
            operands.extend(self.lanes(other));
        }
        let mut results = Values::new();
        for lane in self.lanes(values[0]) {
            operands[0] = lane;
            results.push(self.call_with_bytes(op, &operands, bytes, TypeId::VOID)?);
        }
        Ok(self.vector(&results))
    }

    fn by_component(&mut self, call: &Call, op: DxOp, is_transposed: bool) -> Result<Value> {
        let numeric = self.numeric(call.result)?;
        let (_, columns) = numeric.shape.dimensions();
        let mut results = Values::new();
        for lane in 0..numeric.lanes() {
            let (row, column) = if is_transposed {
                (lane % columns, lane / columns)
            } else {
                (lane / columns, lane % columns)
            };
            let mut operands = call.values();
            if matches!(numeric.shape, Shape::Matrix(..)) {
                operands.push(self.builder.i32(row.into()));
            }
            results.push(self.call_with_bytes(
                op,
                &operands,
                &[column],
                scalar_type(numeric.scalar),
            )?);
        }
        Ok(self.vector(&results))
    }

    fn atomic(&mut self, atomic: Atomic, call: &Call) -> Result<Place> {
        let Some(value) = call.argument("value") else {
            return Ok(self.nothing(Type::Void));
        };
        let scalar = self.numeric(value.ty)?.scalar;
        let pointer = match call.argument("destination") {
            Some(destination) => self.atomic_pointer(destination)?,
            None => self.intrinsic(Intrinsic::GetPointer, TypeId::PTR, &call.values()[..2]),
        };
        // Floats are exchanged and compared as their bits.
        let integer = if scalar.is_float() {
            TypeId::I32
        } else {
            scalar_type(scalar)
        };
        let mut operands = Values::from_elem(pointer, 1);
        for operand in [call.argument("expected"), Some(value)]
            .into_iter()
            .flatten()
        {
            let operand = self.load(operand)?;
            operands.push(self.builder.cast(ir::CastOp::Bitcast, operand, integer));
        }
        let align = ir::Align::of(scalar.size().into());
        let relaxed = ir::Atomic {
            ordering: ir::Ordering::Monotonic,
            scope: None,
        };
        let original = match atomic {
            Atomic::Update(op) => {
                let op = match op {
                    AtomicOp::Min if !scalar.is_signed() => AtomicOp::UMin,
                    AtomicOp::Max if !scalar.is_signed() => AtomicOp::UMax,
                    _ => op,
                };
                self.builder.emit(
                    ir::Op::AtomicRmw {
                        op,
                        align,
                        atomic: relaxed,
                    },
                    integer,
                    &operands,
                )
            }
            Atomic::CompareExchange => {
                let pair = self
                    .builder
                    .module
                    .types
                    .literal_struct(&[integer, TypeId::I1], false);
                let exchange = ir::Op::CmpXchg {
                    align,
                    atomic: relaxed,
                    failure: relaxed.ordering,
                };
                let result = self.builder.emit(exchange, pair, &operands);
                self.builder.extract(result, 0)
            }
        };
        let original = self
            .builder
            .cast(ir::CastOp::Bitcast, original, scalar_type(scalar));
        self.give(call, "original", original)?;
        Ok(self.nothing(Type::Void))
    }

    fn atomic_pointer(&mut self, destination: &Place) -> Result<Value> {
        let (whole, lane) = match &destination.storage {
            Storage::Lanes(whole, lanes) => (&**whole, Some(lanes[0])),
            _ => (destination, None),
        };
        // An `inout` parameter is a copy, so the passes report it like any private memory.
        let Storage::Memory(pointer, space) = whole.storage else {
            return self.refuse(
                Code::Memory,
                "an atomic operation needs groupshared memory or a writable resource",
            );
        };
        let numeric = self.numeric(whole.ty)?;
        if space == Space::Typed && numeric.lanes() > 1 {
            return self.refuse(
                Code::Memory,
                "an atomic operation on a typed resource needs scalar elements",
            );
        }
        Ok(match lane.map(|lane| stored_position(numeric, lane)) {
            Some((vector, position)) => {
                self.lane_pointer(pointer, space, numeric, vector, position)
            }
            None => pointer,
        })
    }
}
