//! Generates calls, and the functions that they call.
//!
//! HLSL copies each argument in and each result out. Where nothing could tell the difference, the
//! callee is given the argument's own place.

use ir::{ArgId, FuncId, InstId, Name, TypeId, Value};
use smallvec::SmallVec;
use source::{Code, Diagnostic, Result, Span};

use super::generator::{Generator, add_function};
use super::place::{Place, Space, Storage};
use super::unit::Instance;
use crate::program::{Argument, Direction, ExprKind, Function, FunctionId, LocalId};
use crate::syntax::tree::Modifiers;

/// A result to copy out after a call: from the second place to the first.
pub type CopyOut = (Place, Place);

/// The indices of a call's arguments, in the order in which DXC runs them: a method's object, then
/// the outputs and aggregates from left to right, and then the others from right to left.
pub fn evaluation_order<'a>(
    arguments: impl Iterator<Item = Option<&'a Argument>>,
    has_object: bool,
) -> SmallVec<[usize; 8]> {
    let mut early = SmallVec::new();
    let mut late = SmallVec::<[usize; 8]>::new();
    for (index, argument) in arguments.enumerate() {
        match argument {
            Some(_) if index == 0 && has_object => early.push(index),
            Some(Argument {
                direction: Direction::In,
                ty,
                ..
            }) if !ty.is_aggregate() => late.push(index),
            Some(_) => early.push(index),
            None => {}
        }
    }
    early.extend(late.into_iter().rev());
    early
}

impl<'p> Generator<'_, 'p> {
    #[inline(never)]
    pub fn call(&mut self, id: FunctionId, arguments: &'p [Argument]) -> Result<Place> {
        let function = &self.program.functions[id];
        let has_object = function.owner.is_some();
        let mut places = vec![None; arguments.len()];
        let mut copies = Vec::new();
        for index in evaluation_order(arguments.iter().map(Some), has_object) {
            let argument = &arguments[index];
            let is_written = function.locals[function.parameters[index].local].is_written;
            let is_exclusive = self.is_exclusive(argument, arguments);
            places[index] = Some(match argument.direction {
                _ if index == 0 && has_object => self.pass_object(argument, is_written)?,
                // The callee copies a parameter that it writes.
                Direction::In => self.pass_in(argument, is_exclusive || is_written)?,
                _ => self.pass_out(argument, is_exclusive, &mut copies)?,
            });
        }
        let places = places.into_iter().flatten().collect();
        let result = self.call_with(id, places)?;
        self.copy_out(&copies)?;
        Ok(result)
    }

    /// Whether an argument is a local variable that the callee can change through no other parameter.
    fn is_exclusive(&self, argument: &Argument, all: &[Argument]) -> bool {
        let local_of = |argument: &Argument| match *argument.expr.root().kind {
            ExprKind::Local(id) => Some(id),
            _ => None,
        };
        let Some(local) = local_of(argument) else {
            // A result that was just computed is no variable at all.
            return matches!(
                *argument.expr.root().kind,
                ExprKind::Call(..) | ExprKind::Compose(_) | ExprKind::Conditional(..)
            );
        };
        let is_shared = |other: &Argument| {
            let is_by_value = other.direction == Direction::In && !other.ty.is_aggregate();
            let either_changes =
                other.direction != Direction::In || argument.direction != Direction::In;
            !std::ptr::eq(other, argument)
                && local_of(other) == Some(local)
                && either_changes
                && !is_by_value
        };
        !self.is_this(local) && !all.iter().any(is_shared)
    }

    /// Whether a local is a method's object, which may be any variable.
    fn is_this(&self, local: LocalId) -> bool {
        let function = self.function.map(|id| &self.program.functions[id]);
        function.is_some_and(|function| {
            function.owner.is_some() && function.parameters[0].local == local
        })
    }

    /// A method works on its object in place. If that cannot change, it gets a copy to change.
    fn pass_object(&mut self, argument: &'p Argument, is_written: bool) -> Result<Place> {
        let place = self.evaluate(&argument.expr)?;
        if is_written && place.is_immutable() && !self.is_output(&place) {
            self.copied(&place)
        } else {
            Ok(place)
        }
    }

    fn pass_in(&mut self, argument: &'p Argument, may_share: bool) -> Result<Place> {
        let place = self.snapshot(&argument.expr)?;
        if may_share || place.is_immutable() {
            Ok(place)
        } else {
            self.copied(&place)
        }
    }

    pub fn copied(&mut self, source: &Place) -> Result<Place> {
        let copy = self.temporary(source.ty);
        self.copy(&copy, source)?;
        Ok(copy)
    }

    pub fn pass_out(
        &mut self,
        argument: &'p Argument,
        may_share: bool,
        copies: &mut Vec<CopyOut>,
    ) -> Result<Place> {
        let target = self.evaluate(&argument.expr)?;
        let is_shared = match target.storage {
            Storage::Memory(_, Space::Private) => may_share && target.ty == argument.ty,
            // Many threads write a mesh's arrays, so no thread may copy them whole.
            Storage::Port { vertex, .. } => vertex.is_none(),
            _ => false,
        };
        if is_shared {
            return Ok(target);
        }
        let copy = self.temporary(argument.ty);
        if argument.direction == Direction::InOut {
            self.copy(&copy, &target)?;
        }
        copies.push((target, copy.clone()));
        Ok(copy)
    }

    pub fn copy_out(&mut self, copies: &[CopyOut]) -> Result<()> {
        copies
            .iter()
            .try_for_each(|(target, copy)| self.copy(target, copy))
    }

    /// A wrapper's call of the function that it wraps. The source has no such call, so it gets no
    /// span: an error does not name it, and a debugger shows one frame.
    pub fn call_wrapped(&mut self, id: FunctionId, places: Vec<Place>) -> Result<Place> {
        let result = self.call_with(id, places)?;
        let call = InstId::new(self.builder.body.inst_count() - 1);
        self.builder.body.set_span(call, Span::NONE);
        self.leave_wrapped(&self.program.functions[id]);
        Ok(result)
    }

    /// Calls a function whose parameters are at these places.
    fn call_with(&mut self, id: FunctionId, mut places: Vec<Place>) -> Result<Place> {
        let function = &self.program.functions[id];
        if function.body.is_none() && !self.is_importable(id) {
            let error = Diagnostic::error(
                Code::UndefinedFunction,
                format!("`{}` is called, but never defined", function.name),
            );
            return Err(error
                .at(self.builder.span)
                .note(function.span, "it is declared here")
                .into());
        }
        let in_memory = function
            .result
            .is_aggregate()
            .then(|| self.temporary(function.result));
        places.extend(in_memory.clone());
        let mut values = Vec::new();
        for place in &mut places {
            place.for_each_value(&mut |value| {
                values.push(*value);
                *value = self.builder.undef(self.builder.type_of(*value));
            });
        }
        let callee = self.instance((id, places), &values);
        self.wave_operations += usize::from(self.unit.uses_waves[id]);
        let returned = self.builder.call(callee, &values);
        Ok(in_memory.unwrap_or(Place::register(function.result, returned)))
    }

    fn instance(&mut self, instance: Instance, arguments: &[Value]) -> FuncId {
        if let Some(&known) = self.unit.instances.get(&instance) {
            return known;
        }
        let function = &self.program.functions[instance.0];
        let result = self.register_type(function.result);
        let parameters: Vec<TypeId> = arguments
            .iter()
            .map(|&argument| self.builder.type_of(argument))
            .collect();
        let name = [&function.scope[..], std::slice::from_ref(&function.name)]
            .concat()
            .join("::");
        let callee = add_function(
            self.builder.module,
            &name,
            result,
            &parameters,
            function.span,
        );
        self.unit.instances.insert(instance.clone(), callee);
        self.unit.pending.push_back((instance, callee));
        callee
    }

    /// Generates the body of an instance.
    pub fn function_body(&mut self, (id, mut places): Instance) -> Result<()> {
        let function = &self.program.functions[id];
        self.function = Some(id);
        self.enter_subprogram(id);
        let mut next_argument = 0;
        for (index, place) in places.iter_mut().enumerate() {
            let name = function
                .parameters
                .get(index)
                .map_or("result", |parameter| &function.locals[parameter.local].name);
            let name = if name.is_empty() {
                Name::None
            } else {
                Name::Text(self.builder.module.symbols.intern(name))
            };
            place.for_each_value(&mut |value| {
                let argument = ArgId::new(next_argument);
                self.builder.body[argument].name = name;
                *value = argument.into();
                next_argument += 1;
            });
        }
        if function.result.is_aggregate() {
            self.result = places.pop();
        }
        let Some(body) = &function.body else {
            return self.import(id, &places);
        };
        self.bind_parameters(function, places)?;
        self.statements(body)?;
        self.builder.span = function.end;
        let result = self.register_type(function.result);
        let unreached = (result != TypeId::VOID).then(|| self.builder.undef(result));
        self.builder.ret(unreached);
        Ok(())
    }

    fn bind_parameters(&mut self, function: &Function, places: Vec<Place>) -> Result<()> {
        for ((parameter, mut place), number) in function.parameters.iter().zip(places).zip(1..) {
            let variable = &function.locals[parameter.local];
            let is_precise = variable.modifiers.contains(Modifiers::PRECISE);
            let needs_copy =
                parameter.direction == Direction::In && (variable.is_written || is_precise);
            if needs_copy && !self.types.is_port(variable.ty) {
                self.builder.span = variable.span;
                place = self.bind(variable, place, false)?;
            }
            place.is_precise |= is_precise;
            self.describe_variable(variable, &place, Some(number));
            self.locals[parameter.local] = Some(place);
        }
        Ok(())
    }
}
