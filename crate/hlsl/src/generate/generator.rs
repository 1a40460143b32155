//! The state of one function's generation, and the small steps that all its parts take.

use cranelift_entity::SecondaryMap;
use dxil::DxOp;
use dxil::analysis::intrinsics::Intrinsic;
use ir::{
    BinaryOp, BlockId, Builder, Flags, FuncId, Function, Header, Linkage, Module, Name, Op,
    Position, TypeId, Value, Values,
};
use rustc_hash::FxHashMap;
use source::{Code, Result, Span, fail};

use super::debug_state::Stretch;
use super::place::Place;
use super::unit::Unit;
use crate::evaluate::Evaluator;
use crate::program::{FunctionId, LocalId, Program};
use crate::types::table::Types;

/// Where `break` and `continue` go.
#[derive(Clone, Copy, Default)]
pub struct Targets {
    pub exit: Option<BlockId>,
    pub next_iteration: Option<BlockId>,
    /// If `break` leaves a loop, how many wave operations came before that loop.
    pub waves_before_loop: Option<usize>,
}

pub struct Generator<'g, 'p> {
    pub unit: &'g mut Unit<'p>,
    pub program: &'p Program,
    pub types: &'p Types,
    pub builder: Builder<'g>,
    /// The function whose body this is, unless it is an entry's wrapper or the like.
    pub function: Option<FunctionId>,
    pub locals: SecondaryMap<LocalId, Option<Place>>,
    /// Where a struct or an array is returned.
    pub result: Option<Place>,
    pub targets: Targets,
    /// Whether a jump to a label can pass over the declarations here.
    pub is_among_cases: bool,
    /// How many wave operations were generated so far, with calls that lead to one.
    pub wave_operations: usize,
    /// The scopes of the instructions so far. It stays empty without debug information.
    pub stretches: Vec<Stretch>,
    /// The lanes of the vectors that were put together here.
    composed: FxHashMap<Value, Values>,
}

/// Adds a function with no body yet.
pub fn add_function(
    module: &mut Module,
    name: &str,
    result: TypeId,
    parameters: &[TypeId],
    span: Span,
) -> FuncId {
    let mut header = Header::new(Name::Text(module.symbols.intern(name)), Linkage::External);
    header.span = span;
    let ty = module.types.function(result, parameters);
    module.add_function(Function::new(header, ty))
}

/// Gives a function the body that `fill` generates.
pub fn define<'p, T>(
    unit: &mut Unit<'p>,
    module: &mut Module,
    function: FuncId,
    fill: impl FnOnce(&mut Generator<'_, 'p>) -> Result<T>,
) -> Result<T> {
    let mut body = module.empty_body(function);
    let mut builder = Builder::new(module, &mut body, function);
    builder.fast_math = if unit.options.is_ieee_strict {
        Flags::empty()
    } else {
        Flags::FAST
    };
    let mut generator = Generator {
        program: unit.program,
        types: &unit.program.types,
        unit,
        builder,
        function: None,
        locals: SecondaryMap::new(),
        result: None,
        targets: Targets::default(),
        is_among_cases: false,
        wave_operations: 0,
        stretches: Vec::new(),
        composed: FxHashMap::default(),
    };
    let result = fill(&mut generator)?;
    generator.locate_instructions();
    generator.builder.finish()?;
    module.functions[function].body = Some(body);
    Ok(result)
}

impl<'p> Generator<'_, 'p> {
    pub fn evaluator(&self) -> Evaluator<'p> {
        Evaluator {
            program: self.program,
            function: self.function,
        }
    }

    /// Fails at the code being generated.
    pub fn refuse<T>(&self, code: Code, message: impl Into<String>) -> Result<T> {
        fail(code, self.builder.span, message)
    }

    /// A block that gets its place in the function when it is entered.
    pub fn block(&mut self, name: &str) -> BlockId {
        let name = Name::Text(self.builder.module.symbols.intern(name));
        let block = self.builder.body.new_block(name);
        self.builder.body[block].span = self.builder.span;
        block
    }

    pub fn enter(&mut self, block: BlockId) {
        self.builder.body.append_block(block);
        self.builder.at_end(block);
    }

    pub fn fall_into(&mut self, block: BlockId) {
        self.builder.branch(block);
        self.enter(block);
    }

    /// Goes on after a jump, in a block that nothing leads to.
    pub fn enter_dead_block(&mut self) {
        let dead = self.block("dead");
        self.enter(dead);
    }

    pub fn current_block(&self) -> BlockId {
        match self.builder.position {
            Position::End(block) => block,
            _ => unreachable!("code is generated at the end of a block"),
        }
    }

    pub fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        result: TypeId,
        arguments: &[Value],
    ) -> Value {
        let builder = &mut self.builder;
        let types = std::iter::once(result)
            .chain(arguments.iter().map(|&argument| builder.type_of(argument)));
        let declared = self.unit.intrinsics.entry((intrinsic, types.collect()));
        let callee = *declared.or_insert_with_key(|(_, types)| {
            intrinsic.declare(builder.module, result, &types[1..])
        });
        let gives_floats = builder.module.types.scalar(result).is_float();
        let flags = if gives_floats {
            builder.fast_math
        } else {
            Flags::empty()
        };
        builder
            .insert(Op::call(callee), result, flags, arguments)
            .into()
    }

    /// An intrinsic whose result has the type of its first argument.
    pub fn apply(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Value {
        self.intrinsic(intrinsic, self.builder.type_of(arguments[0]), arguments)
    }

    /// Calls a DXIL operation for which LLVM has no intrinsic.
    pub fn operation(&mut self, op: DxOp, overload: TypeId, arguments: &[Value]) -> Result<Value> {
        self.require(op)?;
        Ok(op.call(
            &mut self.builder,
            overload,
            self.unit.options.has_16_bit_types,
            arguments,
        ))
    }

    /// Fails unless the shader model has the operation.
    pub fn require(&self, op: DxOp) -> Result<()> {
        let model = self.unit.model;
        // `dxil-emulate-helper-lanes` sees to this one.
        if op.since() <= model.minor || op == DxOp::IsHelperLane {
            return Ok(());
        }
        self.refuse(
            Code::ShaderModel,
            format!(
                "{} needs shader model 6.{}, and the target is {model}",
                op.name(),
                op.since()
            ),
        )
    }

    pub fn lanes(&mut self, value: Value) -> Values {
        match self.composed.get(&value) {
            Some(lanes) => lanes.clone(),
            None => self.builder.lanes(value),
        }
    }

    pub fn lane(&mut self, value: Value, lane: u8) -> Value {
        match self.composed.get(&value) {
            Some(lanes) => lanes[usize::from(lane)],
            None => self.builder.extract(value, lane.into()),
        }
    }

    /// A vector of these lanes, or the only one itself.
    pub fn vector(&mut self, lanes: &[Value]) -> Value {
        let ty = self.vector_type(self.builder.type_of(lanes[0]), lanes.len() as u8);
        let vector = self.builder.compose(ty, lanes);
        if lanes.len() > 1 {
            self.composed.insert(vector, lanes.into());
        }
        vector
    }

    pub fn vector_type(&mut self, lane: TypeId, count: u8) -> TypeId {
        if count == 1 {
            lane
        } else {
            self.builder.module.types.vector(lane, count.into())
        }
    }

    /// These lanes of a vector, or so many copies of a scalar.
    pub fn shuffle(&mut self, value: Value, lanes: &[u8]) -> Value {
        let count = self
            .builder
            .module
            .types
            .lanes(self.builder.type_of(value))
            .unwrap_or(1);
        if lanes.iter().map(|&lane| u32::from(lane)).eq(0..count) {
            return value;
        }
        let picked: Values = lanes.iter().map(|&lane| self.lane(value, lane)).collect();
        self.vector(&picked)
    }

    /// A scalar in as many lanes as `like` has.
    pub fn splat(&mut self, scalar: Value, like: Value) -> Value {
        let count = self
            .builder
            .module
            .types
            .lanes(self.builder.type_of(like))
            .unwrap_or(1);
        self.vector(&Values::from_elem(scalar, count as usize))
    }

    pub fn as_constant(&self, index: Value) -> Option<u32> {
        self.builder.module.as_int(index).map(|index| index as u32)
    }

    /// `index * count + offset`, which stays a constant where it can.
    pub fn scale_and_add(&mut self, index: Value, count: u32, offset: Value) -> Value {
        match (self.as_constant(index), self.as_constant(offset)) {
            (Some(0), _) => offset,
            (Some(index), Some(offset)) => self
                .builder
                .i32(index.wrapping_mul(count).wrapping_add(offset)),
            (_, Some(0)) if count == 1 => index,
            _ => {
                let scaled = self.builder.binary_int(BinaryOp::Mul, index, count.into());
                self.builder.binary(BinaryOp::Add, scaled, offset)
            }
        }
    }
}
