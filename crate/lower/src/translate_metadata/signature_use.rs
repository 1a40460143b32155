//! What a shader does with its signatures: the columns that it touches, and which inputs feed which
//! outputs. DXC calls the latter the view id state.

use dxil::shader_info::STREAMS;
use dxil::{
    DxOp, Entry, OpFunctions, Program, SIGNATURE_ROWS, SignatureElement, SignatureKind, Stage,
};
use ir::{FuncId, InstId, Module, Value};
use source::Result;

use crate::flow::{Flow, Scalars};
use crate::signatures::operations::{has_signatures, signature_of};

/// Where values come from or go to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Port {
    /// It counts as one scalar.
    ViewId,
    Input,
    Output {
        stream: u32,
    },
    PatchOrPrimitive,
}

const OUTPUT: Port = Port::Output { stream: 0 };

/// A call that reads or writes a port.
struct Access {
    call: InstId,
    port: Port,
    is_store: bool,
    /// The scalars that it may reach.
    scalars: Scalars,
}

/// Each of the scalars `from` may affect each of the scalars `to`.
#[derive(Clone, Copy)]
struct Dependence {
    from: Scalars,
    to: Scalars,
}

/// An entry or a patch constant function.
#[derive(Default)]
struct Function {
    accesses: Vec<Access>,
    flow: Option<Flow>,
}

/// Sets the masks of the program's signature elements, and its view id state.
pub fn describe(module: &Module, operations: &OpFunctions, program: &mut Program) {
    let has_state = !program.model.is_library() && program.validator_version.at_least(1, 1);
    for entry in &mut program.entries {
        if !has_signatures(entry.stage) {
            continue;
        }
        let state = analyze(module, operations, entry);
        if has_state {
            program.view_id_state = state;
        }
    }
}

/// Brings the masks and the view id state in the module's metadata up to date with the code.
pub fn refresh(module: &mut Module) -> Result<()> {
    let stated = Program::read(module)?;
    let mut computed = stated.clone();
    describe(module, &OpFunctions::of(module), &mut computed);
    computed.update_masks(module, &stated);
    if computed.view_id_state != stated.view_id_state {
        computed.write_view_id_state(module);
    }
    Ok(())
}

/// Sets the masks of the entry's elements, and gives the words of `!dx.viewIdState`.
fn analyze(module: &Module, operations: &OpFunctions, entry: &mut Entry) -> Vec<u32> {
    for element in entry.signatures.iter_mut().flatten() {
        element.usage_mask = 0;
        element.dynamic_mask = 0;
    }
    let main = Function::scan(module, operations, entry.function, entry);
    let patch = match entry.tessellation.patch_function {
        Some(function) => Function::scan(module, operations, function, entry),
        None => Function::default(),
    };
    let shader = Shader { entry, main, patch };
    let words = shader.view_id_state();
    if words.iter().all(|&word| word == 0) {
        Vec::new()
    } else {
        words
    }
}

impl Function {
    /// Finds the function's accesses, and records them in the masks of the entry's elements.
    fn scan(module: &Module, operations: &OpFunctions, id: FuncId, entry: &mut Entry) -> Function {
        let Some(body) = &module.functions[id].body else {
            return Function::default();
        };
        let mut accesses = Vec::new();
        for call in body.insts() {
            if let Some(op) = operations.op(module, body, call) {
                accesses.extend(Access::record(
                    module,
                    call,
                    op,
                    body.call_args(call),
                    entry,
                ));
            }
        }
        Function {
            accesses,
            flow: Flow::of(module, body),
        }
    }

    fn accesses(&self, port: Port, is_store: bool) -> impl Iterator<Item = &Access> {
        self.accesses
            .iter()
            .filter(move |access| access.port == port && access.is_store == is_store)
    }

    /// How what the function writes to `sink` depends on what it reads from `source`.
    fn dependences(&self, source: Port, sink: Port) -> Vec<Dependence> {
        let loads: Vec<_> = self
            .accesses(source, false)
            .map(|load| (load.call, load.scalars))
            .collect();
        let reaching = self.flow.as_ref().and_then(|flow| flow.spread(&loads));
        // Where the flow is not known, whatever is read feeds every output.
        let all = union(loads.iter().map(|&(_, scalars)| scalars));
        self.accesses(sink, true)
            .map(|store| Dependence {
                from: reaching.as_ref().map_or(all, |sets| sets[store.call]),
                to: store.scalars,
            })
            .collect()
    }
}

impl Access {
    /// The access that a call makes, if any. It also marks the column in the element's masks.
    fn record(
        module: &Module,
        call: InstId,
        op: DxOp,
        arguments: &[Value],
        entry: &mut Entry,
    ) -> Option<Access> {
        // DXC counts neither the `eval` operations nor `attributeAtVertex`.
        let is_store = match op {
            DxOp::ViewID => {
                return Some(Access {
                    call,
                    port: Port::ViewId,
                    is_store: false,
                    scalars: 1,
                });
            }
            DxOp::LoadInput | DxOp::LoadPatchConstant | DxOp::LoadOutputControlPoint => false,
            DxOp::StoreOutput
            | DxOp::StorePatchConstant
            | DxOp::StoreVertexOutput
            | DxOp::StorePrimitiveOutput => true,
            _ => return None,
        };
        let &[_, id, row, column, ..] = arguments else {
            return None;
        };
        let signature = signature_of(op)?;
        let id = usize::try_from(module.as_int(id)?).ok()?;
        let element = entry.signatures[signature as usize].get_mut(id)?;
        let row = module.as_int(row);
        let column = module.as_int(column).filter(|&column| column < 4)? as u32;

        // An output's masks tell how it is written, so reading it back leaves them alone.
        if op != DxOp::LoadOutputControlPoint {
            element.usage_mask |= 1 << column;
            if row.is_none() {
                element.dynamic_mask |= 1 << column;
            }
        }
        Some(Access {
            call,
            port: port_of(signature, element),
            is_store,
            scalars: column_scalars(element, column, row),
        })
    }
}

struct Shader<'a> {
    entry: &'a Entry,
    main: Function,
    /// Empty unless the entry is a hull shader's.
    patch: Function,
}

impl Shader<'_> {
    /// The number of input scalars, and then for each kind of output its size and its tables.
    fn view_id_state(&self) -> Vec<u32> {
        let stage = self.entry.stage;
        let mut words = vec![self.scalar_count(Port::Input)];
        let streams = if stage == Stage::Geometry { STREAMS } else { 1 };
        for stream in 0..streams {
            self.write_sink(Port::Output { stream }, &mut words);
        }
        match stage {
            Stage::Hull | Stage::Mesh => self.write_sink(Port::PatchOrPrimitive, &mut words),
            Stage::Domain => {
                words.push(self.scalar_count(Port::PatchOrPrimitive));
                self.write_table(Port::PatchOrPrimitive, OUTPUT, &mut words);
            }
            _ => {}
        }
        words
    }

    fn write_sink(&self, sink: Port, words: &mut Vec<u32>) {
        words.push(self.scalar_count(sink));
        let reads_view_id =
            |function: &Function| function.accesses(Port::ViewId, false).next().is_some();
        if reads_view_id(&self.main) || reads_view_id(&self.patch) {
            self.write_table(Port::ViewId, sink, words);
        }
        self.write_table(Port::Input, sink, words);
    }

    /// For each scalar of `source`, writes the bit mask of the scalars of `sink` that it feeds.
    fn write_table(&self, source: Port, sink: Port, words: &mut Vec<u32>) {
        let dependences = self.dependences(source, sink);
        let mask_words = self.scalar_count(sink).div_ceil(u32::BITS);
        for scalar in 0..self.scalar_count(source) {
            let fed = dependences
                .iter()
                .filter(|found| found.from >> scalar & 1 != 0);
            let mask = union(fed.map(|found| found.to));
            words.extend((0..mask_words).map(|word| (mask >> (u32::BITS * word)) as u32));
        }
    }

    fn dependences(&self, source: Port, sink: Port) -> Vec<Dependence> {
        let mut found = self.main.dependences(source, sink);
        found.extend(self.patch.dependences(source, sink));

        // A patch constant also depends on whatever feeds the control points that it is made of.
        let to_points = merged_by_sink(&self.main.dependences(source, OUTPUT));
        for onward in self.patch.dependences(OUTPUT, sink) {
            let points = to_points.iter().filter(|first| first.to & onward.from != 0);
            found.push(Dependence {
                from: union(points.map(|first| first.from)),
                to: onward.to,
            });
        }
        found
    }

    /// One more than the last scalar of the port that an element takes.
    fn scalar_count(&self, port: Port) -> u32 {
        let signature = match port {
            Port::ViewId => return 1,
            Port::Input => SignatureKind::Input,
            Port::Output { .. } => SignatureKind::Output,
            Port::PatchOrPrimitive => SignatureKind::PatchOrPrimitive,
        };
        let last_columns = self
            .entry
            .signature(signature)
            .iter()
            .filter(|element| port_of(signature, element) == port)
            .map(|element| column_scalars(element, element.columns.saturating_sub(1), None));
        Scalars::BITS - union(last_columns).leading_zeros()
    }
}

/// Merges dependences into one for each scalar of the sink, however many stores there are.
fn merged_by_sink(dependences: &[Dependence]) -> Vec<Dependence> {
    let merge = |scalar: u32| {
        let to = 1 << scalar;
        let feeding = dependences.iter().filter(|found| found.to & to != 0);
        Dependence {
            from: union(feeding.map(|found| found.from)),
            to,
        }
    };
    (0..Scalars::BITS).map(merge).collect()
}

fn port_of(signature: SignatureKind, element: &SignatureElement) -> Port {
    match signature {
        SignatureKind::Input => Port::Input,
        SignatureKind::Output => Port::Output {
            stream: element.stream,
        },
        SignatureKind::PatchOrPrimitive => Port::PatchOrPrimitive,
    }
}

/// The scalars of one column of an element, in one row or in all. An element with no place has
/// none.
fn column_scalars(element: &SignatureElement, column: u32, only_row: Option<u64>) -> Scalars {
    let (Ok(first_row), first_column @ 0..4) =
        (u32::try_from(element.start_row), element.start_column)
    else {
        return 0;
    };
    let column = (first_column as u32 + column).min(3);
    let rows = (first_row..SIGNATURE_ROWS)
        .zip(0..u64::from(element.rows))
        .filter(|&(_, own_row)| only_row.is_none_or(|only| only == own_row));
    union(rows.map(|(row, _)| 1 << (4 * row + column)))
}

fn union(sets: impl Iterator<Item = Scalars>) -> Scalars {
    sets.fold(0, |all, set| all | set)
}
