//! Calls between libraries, in DXC's form. An export passes its parameters on to an instance of the
//! function, and the instance of an import passes them on to its declaration.
//!
//! | HLSL | Is passed as |
//! |---|---|
//! | An `in` scalar or vector | Its value |
//! | An `in` matrix | A struct of its rows |
//! | Any other parameter | A pointer |
//! | A struct or an array that is returned | A pointer, before all parameters but `this` |

use dxil::shader_info::state_pointee;
use ir::{ArgId, FIRST_PARAMETER_SLOT, FuncId, TypeId, Value, Values};
use source::{Code, Diagnostic, Result};

use crate::generate::generator::{Generator, add_function};
use crate::generate::mangling::{enclosing_struct, mangled_name};
use crate::generate::place::{Place, Space, Storage};
use crate::generate::types::{scalar_type, stored_scalar};
use crate::program::{Direction, Function, FunctionId};
use crate::syntax::tree::Modifiers;
use crate::types::numeric::{Numeric, Shape};
use crate::types::object::ObjectKind;
use crate::types::scalar::Scalar;
use crate::types::table::{Type, Types};

/// One parameter in DXIL.
#[derive(Clone, Copy)]
struct Slot {
    ty: Type,
    direction: Direction,
    /// The index of the parameter in HLSL. The result has none.
    parameter: Option<usize>,
}

impl Slot {
    /// Its type, if it is passed as a value.
    fn by_value(self) -> Option<Numeric> {
        match self.direction {
            Direction::In => self.ty.numeric(),
            _ => None,
        }
    }
}

fn slots(function: &Function) -> Vec<Slot> {
    let parameters = function.parameters.iter().enumerate();
    let slots = parameters.map(|(index, parameter)| Slot {
        ty: parameter.ty,
        direction: parameter.direction,
        parameter: Some(index),
    });
    let mut slots: Vec<Slot> = slots.collect();
    if function.result.is_aggregate() {
        let result = Slot {
            ty: function.result,
            direction: Direction::Out,
            parameter: None,
        };
        slots.insert(usize::from(function.owner.is_some()), result);
    }
    slots
}

/// The first type among a function's result and parameters that cannot leave a library.
pub fn private_type(types: &Types, function: &Function) -> Option<Type> {
    let is_patch = |ty| {
        let kind = types.as_object(ty).map(|object| object.kind);
        matches!(kind, Some(ObjectKind::InputPatch | ObjectKind::OutputPatch))
    };
    let parameters = function.parameters.iter().map(|parameter| parameter.ty);
    let mut all = parameters
        .filter(|&ty| !is_patch(ty))
        .chain([function.result]);
    all.find(|&ty| types.holds_objects(ty))
}

impl Generator<'_, '_> {
    /// The type of a number in a library's variables, which other libraries may see.
    pub fn shared_type(&mut self, numeric: Numeric) -> Option<TypeId> {
        // DXC's type for these has one bit for each lane, though memory has 32.
        let is_bool_matrix =
            numeric.scalar == Scalar::Bool && matches!(numeric.shape, Shape::Matrix(..));
        let stored = numeric.with_scalar(stored_scalar(numeric.scalar, Space::Private));
        (!is_bool_matrix).then(|| self.passed_type(stored))
    }

    fn passed_type(&mut self, numeric: Numeric) -> TypeId {
        let module = &mut *self.builder.module;
        let scalar = scalar_type(numeric.scalar);
        let (rows, columns) = numeric.shape.dimensions();
        match numeric.shape {
            Shape::Scalar => scalar,
            Shape::Vector(_) => module.types.vector(scalar, columns.into()),
            Shape::Matrix(..) => {
                let row = module.types.vector(scalar, columns.into());
                let all = module.types.array(row, rows.into());
                let element = match numeric.scalar {
                    Scalar::U32 => "unsigned int",
                    Scalar::F16 => "half",
                    other => other.name(),
                };
                let name = format!("class.matrix.{element}.{rows}.{columns}");
                let name = module.symbols.intern(name);
                module.types.define_struct(name, &[all], false)
            }
        }
    }

    /// What a pointer that is passed points at. A patch is an array.
    fn pointee(&mut self, ty: Type) -> TypeId {
        let Some(patch) = self.types.as_object(ty) else {
            return self.memory_type(ty, Space::Private);
        };
        let point = self.memory_type(patch.element, Space::Private);
        self.builder.module.types.array(point, patch.number.into())
    }

    fn pack(&mut self, value: Value, numeric: Numeric) -> Value {
        let ty = self.passed_type(numeric);
        let lanes = self.lanes(value);
        match numeric.shape {
            Shape::Scalar => value,
            Shape::Vector(_) => self.builder.compose(ty, &lanes),
            Shape::Matrix(_, columns) => {
                let all = self.builder.module.types.fields(ty)[0];
                let row = self.builder.module.types.innermost_element(all);
                let rows = lanes.chunks(columns.into());
                let rows: Values = rows.map(|lanes| self.builder.compose(row, lanes)).collect();
                let rows = self.builder.compose(all, &rows);
                self.builder.compose(ty, &[rows])
            }
        }
    }

    fn unpack(&mut self, value: Value, numeric: Numeric) -> Value {
        let mut lanes = Values::new();
        if let Shape::Matrix(rows, _) = numeric.shape {
            let all = self.builder.extract(value, 0);
            for row in 0..rows {
                let row = self.builder.extract(all, row.into());
                lanes.extend(self.builder.lanes(row));
            }
        } else {
            lanes = self.builder.lanes(value);
        }
        self.vector(&lanes)
    }

    /// Adds a function with no body, as other libraries see it.
    pub fn declare_shared(&mut self, id: FunctionId, name: &str) -> Result<FuncId> {
        let function = &self.program.functions[id];
        if let Some(ty) = private_type(self.types, function) {
            let message = format!(
                "`{}` is shared with other libraries, so it cannot take or give a `{}`",
                function.name,
                self.types.name(ty)
            );
            let error = Diagnostic::error(Code::Type, message).at(function.span);
            return Err(error.help("define it here, and make it `static`").into());
        }
        let slots = slots(function);
        let mut passed = |numeric: Option<Numeric>, otherwise| {
            numeric.map_or(otherwise, |numeric| self.passed_type(numeric))
        };
        let result = passed(function.result.numeric(), TypeId::VOID);
        let parameters = slots
            .iter()
            .map(|slot| passed(slot.by_value(), TypeId::PTR));
        let parameters: Vec<TypeId> = parameters.collect();
        let declared = add_function(
            self.builder.module,
            name,
            result,
            &parameters,
            function.span,
        );
        for (position, slot) in (FIRST_PARAMETER_SLOT..).zip(slots) {
            if slot.by_value().is_none() {
                let pointee = self.pointee(slot.ty);
                state_pointee(self.builder.module, declared, position, pointee);
            }
        }
        Ok(declared)
    }

    /// The body of an export, or of a ray tracing entry.
    pub fn export(&mut self, id: FunctionId) -> Result<()> {
        let function = &self.program.functions[id];
        let mut places = Vec::new();
        let mut copies = Vec::new();
        let mut result_place = None;
        for (index, slot) in slots(function).into_iter().enumerate() {
            let argument = ArgId::new(index).into();
            let place = match (slot.by_value(), slot.direction) {
                (Some(numeric), _) => Place::register(slot.ty, self.unpack(argument, numeric)),
                (None, Direction::In) => Place::memory(slot.ty, argument, Space::Constant),
                (None, _) => Place::memory(slot.ty, argument, Space::Private),
            };
            match slot.parameter {
                // DXC's linker cannot take a vector apart that a computed index points into.
                Some(_) if slot.by_value().is_none() && slot.ty.numeric().is_some() => {
                    let copy = self.copied(&place)?;
                    places.push(copy.clone());
                    copies.push((place, copy));
                }
                Some(_) => places.push(place),
                None => result_place = Some(place),
            }
        }
        let result = self.call_wrapped(id, places)?;
        copies.extend(result_place.map(|place| (place, result.clone())));
        self.copy_out(&copies)?;
        let mut returned = None;
        if let Some(numeric) = function.result.numeric() {
            let value = self.load(&result)?;
            returned = Some(self.pack(value, numeric));
        }
        self.builder.ret(returned);
        Ok(())
    }

    /// Whether a function that is not defined here may be in another library.
    pub fn is_importable(&self, id: FunctionId) -> bool {
        let is_static = self.program.functions[id]
            .modifiers
            .contains(Modifiers::STATIC);
        self.unit.model.is_library() && (!is_static || enclosing_struct(self.program, id).is_some())
    }

    /// The body of an import's instance. `places` are those of the parameters.
    pub fn import(&mut self, id: FunctionId, places: &[Place]) -> Result<()> {
        let function = &self.program.functions[id];
        let name = mangled_name(self.program, id)?;
        let callee = match self.builder.module.find_function(&name) {
            Some(known) => known,
            None => self.declare_shared(id, &name)?,
        };
        let mut arguments = Values::new();
        let mut copies = Vec::new();
        for slot in slots(function) {
            let place = slot.parameter.map(|index| &places[index]);
            let Some(place) = place.or(self.result.as_ref()).cloned() else {
                continue;
            };
            if let Some(numeric) = slot.by_value() {
                let value = self.load(&place)?;
                arguments.push(self.pack(value, numeric));
                continue;
            }
            // The callee may write even an `in` parameter, so it gets a variable of its own.
            let mut variable = self.pointee(slot.ty);
            // Only within a struct may an array have several dimensions, or hold vectors.
            if matches!(self.builder.module.types[variable], ir::Type::Array { .. }) {
                variable = self.builder.module.types.literal_struct(&[variable], false);
            }
            let pointer = self.builder.alloca(variable);
            let copy = place.part(slot.ty, Storage::Memory(pointer, Space::Private));
            if slot.direction != Direction::Out {
                self.copy_points(&copy, &place)?;
            }
            if slot.direction != Direction::In && (!place.is_immutable() || self.is_output(&place))
            {
                copies.push((place, copy));
            }
            arguments.push(pointer);
        }
        let returned = self.builder.call(callee, &arguments);
        self.copy_out(&copies)?;
        let result = function.result.numeric();
        let result = result.map(|numeric| self.unpack(returned, numeric));
        self.builder.ret(result);
        Ok(())
    }

    /// Copies a value, which may be a patch.
    fn copy_points(&mut self, target: &Place, source: &Place) -> Result<()> {
        let Some(patch) = self.types.as_object(source.ty) else {
            return self.copy(target, source);
        };
        for index in 0..patch.number {
            let index = self.builder.i32(index);
            let (to, from) = (self.element(target, index)?, self.element(source, index)?);
            self.copy(&to, &from)?;
        }
        Ok(())
    }
}
