//! Variables whose pointers meet in a phi or a select become fields of one variable: DXIL has no
//! such merge.

use rustc_hash::FxHashMap;

use super::access::{allocated_type, variable_align, variable_type};
use super::merges::{Sets, Web, find_webs};
use ir::*;
use source::limits;
use source::{Code, Diagnostic, Result, Span, fail};

/// Variables one after another in a packed struct.
#[derive(Default)]
struct Row {
    fields: Vec<TypeId>,
    /// The offset of each variable, whose field follows one of filler.
    offsets: Vec<u64>,
    size: u64,
    align: Align,
}

impl Row {
    fn push(&mut self, types: &mut Types, ty: TypeId, align: Align, span: Span) -> Result<()> {
        let align = align.max(Align::of(types.alignment(ty))).min(Align::of(8));
        let offset = self.size.next_multiple_of(align.bytes().unwrap_or(1));
        self.fields
            .extend([types.array(TypeId::I8, offset - self.size), ty]);
        self.offsets.push(offset);
        (self.size, self.align) = (offset.saturating_add(types.size(ty)), self.align.max(align));
        check_size(self.size, span)
    }
}

pub fn check_size(bytes: u64, span: Span) -> Result<()> {
    if bytes <= limits::VARIABLE_BYTES {
        return Ok(());
    }
    fail(
        Code::Limit,
        span,
        format!(
            "a variable or a copy is larger than {} bytes",
            limits::VARIABLE_BYTES
        ),
    )
}

/// Replaces the roots by one alloca, if all of them are allocas.
pub fn locals(builder: &mut Builder, roots: &[Value]) -> Result<Option<Value>> {
    let mut row = Row::default();
    for &root in roots {
        let (Some(ty), Some(alloca)) = (allocated_type(builder, root), root.as_inst()) else {
            return Ok(None);
        };
        let (align, span) = (variable_align(builder, root), builder.before(alloca).span);
        row.push(&mut builder.module.types, ty, align, span)?;
    }
    let allocated = builder.module.types.literal_struct(&row.fields, true);
    let joined = builder.at_function_start().emit(
        Op::Alloca {
            allocated,
            align: row.align,
        },
        TypeId::PTR,
        &[],
    );
    let mut fields = Vec::new();
    for (&root, &offset) in roots.iter().zip(&row.offsets) {
        let field = builder.offset_pointer(joined, offset);
        fields.push(builder.cast(CastOp::AddrSpaceCast, field, builder.type_of(root)));
    }
    for (alloca, field) in roots.iter().filter_map(|root| root.as_inst()).zip(fields) {
        builder.replace(alloca, field);
    }
    Ok(Some(joined))
}

/// Joins the variables of each web that has a global and something else. A local among them becomes
/// a global first, which means the same where nothing recurses.
pub fn globals(module: &mut Module, functions: &[FuncId]) -> Result<()> {
    let (mut sets, mut members) = (Sets::default(), Vec::new());
    for &function in functions {
        module.edit_body(function, &mut |builder| {
            for Web { merges, mut roots } in find_webs(builder) {
                let are_variables = roots
                    .iter()
                    .all(|&root| variable_type(builder, root).is_some());
                if roots.len() < 2
                    || !are_variables
                    || roots.iter().all(|root| root.as_inst().is_some())
                {
                    continue;
                }
                roots
                    .iter_mut()
                    .for_each(|root| *root = make_static(builder, *root));
                if roots
                    .iter()
                    .any(|&root| builder.type_of(root) != builder.type_of(roots[0]))
                {
                    return Err(mixed_spaces(builder.body[merges[0]].span).into());
                }
                roots.iter().for_each(|&root| sets.unite(roots[0], root));
                members.append(&mut roots);
            }
            Ok(())
        })?;
    }
    let (mut groups, mut numbers) = (
        Vec::<Vec<GlobalId>>::new(),
        FxHashMap::<Value, usize>::default(),
    );
    let mut is_grouped = vec![false; module.globals.len()];
    for member in members {
        let Some(global) = module
            .as_global(member)
            .filter(|global| !is_grouped[global.index()])
        else {
            continue;
        };
        is_grouped[global.index()] = true;
        let number = *numbers.entry(sets.leader(member)).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Vec::new);
        groups[number].push(global);
    }
    let mut moved = vec![None; module.globals.len()];
    for group in &groups {
        join_group(module, group, &mut moved)?;
    }
    if !groups.is_empty() {
        module.replace_constants(&mut |module, constant| {
            module
                .as_global(constant)
                .and_then(|global| *moved.get(global.index())?)
                .unwrap_or(constant)
        });
    }
    Ok(())
}

fn mixed_spaces(span: Span) -> Diagnostic {
    Diagnostic::error(
        Code::Pointer,
        "this pointer may reach groupshared memory or a private variable, which DXIL cannot say",
    )
    .at(span)
    .help("load or store in each branch, and merge the values")
}

fn make_static(builder: &mut Builder, root: Value) -> Value {
    let (Some(ty), Some(alloca)) = (allocated_type(builder, root), root.as_inst()) else {
        return root;
    };
    let undefined = builder.module.const_undef(ty);
    let global = global_for_local(builder, alloca, undefined);
    builder.module.global_address(global).into()
}

/// Gives the uses of an alloca to a new global. It does not take the local's name, which printing
/// may change.
pub fn global_for_local(builder: &mut Builder, alloca: InstId, initializer: ConstId) -> GlobalId {
    let Inst {
        span, ty: pointer, ..
    } = builder.body[alloca];
    let name = Name::Text(builder.module.symbols.intern("local"));
    let header = Header {
        align: variable_align(builder, alloca.into()),
        span,
        ..Header::new(name, Linkage::Internal)
    };
    let (ty, space) = (
        builder.module.constants[initializer].ty,
        builder.module.types.space(pointer).unwrap_or(0),
    );
    let global = builder
        .module
        .add_global(Global::new(header, ty, space, Some(initializer)));
    builder
        .body
        .replace(alloca, builder.module.global_address(global));
    global
}

fn join_group(
    module: &mut Module,
    group: &[GlobalId],
    moved: &mut [Option<ConstId>],
) -> Result<()> {
    let (mut row, mut contents) = (Row::default(), Vec::new());
    let mut joined = module.globals[group[0]].clone();
    for &global in group {
        let Global {
            ty,
            initializer,
            is_constant,
            header: Header { align, span, .. },
            ..
        } = module.globals[global];
        row.push(&mut module.types, ty, align, span)?;
        let filler = module.const_undef(row.fields[contents.len()]);
        contents.extend([
            filler,
            initializer.unwrap_or_else(|| module.const_undef(ty)),
        ]);
        joined.is_constant &= is_constant;
        module.remove_global(global);
    }
    joined.ty = module.types.literal_struct(&row.fields, true);
    joined.initializer = Some(module.const_aggregate(joined.ty, &contents));
    (joined.header.align, joined.header.linkage) = (row.align, Linkage::Internal);
    let joined = module.add_global(joined);
    let base = module.global_address(joined);
    for (&global, &offset) in group.iter().zip(&row.offsets) {
        let operands = [base, module.const_i32(offset as u32)].into();
        let field = ConstKind::Expr {
            op: Op::Gep { source: TypeId::I8 },
            flags: Flags::empty(),
            operands,
        };
        moved[global.index()] = Some(module.constant(module.constants[base].ty, field));
    }
    Ok(())
}
