//! One call of `llvm.dx.load.input` or `llvm.dx.store.output`, in either generation's spelling.

use dxil::SIGNATURE_ROWS;
use dxil::analysis::intrinsics::Intrinsic;
use dxil::shader_info::MAX_SIGNATURE_ELEMENTS;
use ir::{Body, InstId, Module, Name, Type, TypeId, Value};
use source::{Result, Span};

use super::direction::{ByDirection, Direction};
use super::error::error;
use super::given::Matrix;

/// The types of the numbers that a signature can hold.
const SCALARS: [TypeId; 5] = [
    TypeId::I1,
    TypeId::I16,
    TypeId::I32,
    TypeId::HALF,
    TypeId::FLOAT,
];

pub struct Access {
    pub call: InstId,
    pub direction: Direction,
    pub id: usize,
    /// The row of the element at which it starts. Without one it is the first.
    pub row: Option<Value>,
    pub column: u32,
    /// The rows of its value, in which every array's elements follow one another.
    pub rows: u32,
    /// A flattened matrix is one long row, until an option gives its shape.
    pub columns: u32,
    pub scalar: TypeId,
    /// What it stores.
    pub value: Option<Value>,
    /// The name of the value that it loads.
    pub name: Name,
    pub span: Span,
}

impl Access {
    pub fn of_calls(
        module: &Module,
        body: &Body,
        calls: &[(InstId, Intrinsic)],
    ) -> Result<Vec<Access>> {
        let mut counts = ByDirection::default();
        let mut accesses = Vec::new();
        for &(call, intrinsic) in calls {
            let direction = match intrinsic {
                Intrinsic::StoreOutput => Direction::Output,
                _ => Direction::Input,
            };
            accesses.push(Access::of_call(
                module,
                body,
                call,
                direction,
                counts[direction],
            )?);
            counts[direction] += 1;
        }
        Ok(accesses)
    }

    /// LLVM 24's calls name their element. Those of clang 22 and 23 have only placeholders, and
    /// there is one for each element, so the number of `earlier` calls is the id.
    fn of_call(
        module: &Module,
        body: &Body,
        call: InstId,
        direction: Direction,
        earlier: u64,
    ) -> Result<Access> {
        let span = body[call].span;
        let refuse = |message: &str| Err(error(span, message).into());
        let arguments = body.call_args(call);
        let (id, row, column) = match (arguments, direction) {
            (&[id, row, column, _], _) => (module.as_int(id), Some(row), module.as_int(column)),
            ([_, _, _, _, _], Direction::Input) | ([_, _, _, _, _, _], Direction::Output) => {
                (Some(earlier), None, Some(0))
            }
            _ => return refuse("the call has operands that no release of LLVM gives it"),
        };
        let (Some(id), Some(column @ 0..4)) = (id, column) else {
            return refuse("the element and the column, from 0 to 3, must be constants");
        };
        if id >= MAX_SIGNATURE_ELEMENTS as u64 {
            return refuse(
                "the signature has more elements than its 32 rows of 4 columns can hold",
            );
        }

        let value = match direction {
            Direction::Input => None,
            Direction::Output => arguments.last().copied(),
        };
        let ty = body.type_of(module, value.unwrap_or(call.into()));
        let (rows, row_type) = split_into_rows(module, ty, span)?;
        Ok(Access {
            call,
            direction,
            id: id as usize,
            row,
            column: column as u32,
            rows,
            columns: module.types.lanes(row_type).unwrap_or(1),
            scalar: module.types.scalar(row_type),
            value,
            name: body[call].name,
            span,
        })
    }

    /// The row that it starts at, unless that is only known when the shader runs.
    pub fn constant_row(&self, module: &Module) -> Option<u32> {
        match self.row {
            Some(row) => Some(module.as_int(row)? as u32),
            None => Some(0),
        }
    }
}

/// The number of rows that a value of type `ty` takes, and the type of each.
fn split_into_rows(module: &Module, mut ty: TypeId, span: Span) -> Result<(u32, TypeId)> {
    let mut rows = 1_u64;
    while let Type::Array { element, length } = module.types[ty] {
        ty = element;
        rows = rows.saturating_mul(length);
    }
    let scalar = module.types.scalar(ty);
    let lanes = module.types.lanes(ty).unwrap_or(1);
    let is_vector_or_matrix = Matrix::shapes_of(lanes).next().is_some();
    if SCALARS.contains(&scalar)
        && is_vector_or_matrix
        && (1..=SIGNATURE_ROWS.into()).contains(&rows)
    {
        return Ok((rows as u32, ty));
    }
    let remedy = if scalar == TypeId::PTR {
        "clang makes this of an `out` parameter; return the value instead"
    } else {
        "it takes up to 32 rows, each of up to 4 bools or numbers of 16 or 32 bits"
    };
    Err(error(span, "a signature cannot hold a value of this type")
        .help(remedy)
        .into())
}
