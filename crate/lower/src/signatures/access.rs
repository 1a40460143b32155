//! One call of `llvm.dx.load.input` or `llvm.dx.store.output`, in either generation's spelling.

use super::error;
use super::given::Matrix;
use dxil::SIGNATURE_ROWS;
use dxil::analysis::intrinsics::Intrinsic;
use ir::{Body, InstId, Module, Name, Type, TypeId, Value};
use source::{Result, Span};

/// Each element takes a column at least, or is one of a few system values.
pub const MOST_ELEMENTS: u64 = 4 * SIGNATURE_ROWS as u64 + 16;

pub struct Access {
    pub call: InstId,
    /// 0 for an input, 1 for an output.
    pub side: usize,
    pub id: usize,
    /// Where in the element it starts. Without a row it is the first.
    pub row: Option<Value>,
    pub column: u32,
    /// The shape of its value: every array's elements follow one another in rows. A flattened
    /// matrix is one long row until an option gives its shape.
    pub rows: u32,
    pub columns: u32,
    pub scalar: TypeId,
    /// What it stores.
    pub value: Option<Value>,
    /// The name of the value that it loads.
    pub name: Name,
    pub span: Span,
}

impl Access {
    /// LLVM 24's calls name their element. Those of clang 22 and 23 have one more operand, all of
    /// them placeholders, and there is one call for each element, in order.
    pub fn of_calls(
        module: &Module,
        body: &Body,
        calls: &[(InstId, Intrinsic)],
    ) -> Result<Vec<Access>> {
        let mut counts = [0, 0];
        let read = |&(call, intrinsic): &(InstId, Intrinsic)| {
            let side = usize::from(intrinsic == Intrinsic::StoreOutput);
            let arguments = body.call_args(call);
            let span = body[call].span;
            let (id, row, column) = match *arguments {
                [id, row, column, _] => (module.as_int(id), Some(row), module.as_int(column)),
                _ if arguments.len() == 5 + side => (Some(counts[side]), None, Some(0)),
                _ => {
                    return Err(error(
                        span,
                        "the call has operands that no release of LLVM gives it",
                    )
                    .into());
                }
            };
            counts[side] += 1;
            let (Some(id), Some(column @ 0..4)) = (id, column) else {
                return Err(error(
                    span,
                    "the element and the column, from 0 to 3, must be constants",
                )
                .into());
            };
            if id >= MOST_ELEMENTS {
                return Err(error(
                    span,
                    "the signature has more elements than its 32 rows of 4 columns can hold",
                )
                .into());
            }

            let value = arguments.last().copied().filter(|_| side == 1);
            let mut ty = value.map_or(body[call].ty, |value| body.type_of(module, value));
            let mut rows = 1_u64;
            while let Type::Array { element, length } = module.types[ty] {
                (ty, rows) = (element, rows.saturating_mul(length));
            }
            let scalar = module.types.scalar(ty);
            let columns = module.types.lanes(ty).unwrap_or(1);
            let is_vector_or_matrix = Matrix::shapes_of(columns).next().is_some();
            let is_allowed = [
                TypeId::I1,
                TypeId::I16,
                TypeId::I32,
                TypeId::HALF,
                TypeId::FLOAT,
            ]
            .contains(&scalar);
            if !is_allowed || !is_vector_or_matrix || !(1..=SIGNATURE_ROWS.into()).contains(&rows) {
                let remedy = if scalar == TypeId::PTR {
                    "clang makes this of an `out` parameter; return the value instead"
                } else {
                    "it takes up to 32 rows, each of up to 4 bools or numbers of 16 or 32 bits"
                };
                return Err(error(span, "a signature cannot hold a value of this type")
                    .help(remedy)
                    .into());
            }
            let id = id as usize;
            let column = column as u32;
            let rows = rows as u32;
            let name = body[call].name;
            Ok(Access {
                call,
                side,
                id,
                row,
                column,
                rows,
                columns,
                scalar,
                value,
                name,
                span,
            })
        };
        calls.iter().map(read).collect()
    }

    /// The row that it starts at, unless that is only known when the shader runs.
    pub fn constant_row(&self, module: &Module) -> Option<u32> {
        self.row
            .map_or(Some(0), |row| Some(module.as_int(row)? as u32))
    }
}
