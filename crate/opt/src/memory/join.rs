//! Makes variables whose pointers meet in a phi or a select fields of one variable, since DXIL has
//! no such merge.

use ir::{
    Align, Builder, CastOp, ConstId, Flags, FuncId, Global, GlobalId, Header, InstId, Linkage,
    Module, Name, Op, SecondaryMap, TypeId, Types, Value,
};
use source::{Code, Diagnostic, Result, Span, fail, limits};

use super::access::{MAX_ALIGNMENT, allocated_type, variable_align, variable_type};
use super::webs::{UnionFind, Web, find_webs};

/// Variables one after another in a packed struct.
#[derive(Default)]
struct Layout {
    /// For each variable, its padding and then its own type.
    fields: Vec<TypeId>,
    offsets: Vec<u64>,
    size: u64,
    align: Align,
}

impl Layout {
    fn push(&mut self, types: &mut Types, ty: TypeId, align: Align, span: Span) -> Result<()> {
        let natural = Align::of(types.alignment(ty));
        let align = align.max(natural).min(Align::of(MAX_ALIGNMENT));
        let offset = self.size.next_multiple_of(align.bytes().unwrap_or(1));
        let padding = types.array(TypeId::I8, offset - self.size);
        self.fields.extend([padding, ty]);
        self.offsets.push(offset);
        self.size = offset.saturating_add(types.size(ty));
        self.align = self.align.max(align);
        check_size(self.size, span)
    }
}

/// Refuses a variable or a copy that is past the limit.
pub fn check_size(bytes: u64, span: Span) -> Result<()> {
    let limit = limits::VARIABLE_BYTES;
    if bytes > limit {
        let message = format!("a variable or a copy is larger than {limit} bytes");
        return fail(Code::Limit, span, message);
    }
    Ok(())
}

/// Replaces `roots` by one alloca, if all of them are allocas.
pub(super) fn locals(builder: &mut Builder, roots: &[Value]) -> Result<Option<Value>> {
    let mut layout = Layout::default();
    let mut allocas = Vec::new();
    for &root in roots {
        let (Some(ty), Some(alloca)) = (allocated_type(builder, root), root.as_inst()) else {
            return Ok(None);
        };
        let align = variable_align(builder, root);
        builder.before(alloca);
        layout.push(&mut builder.module.types, ty, align, builder.span)?;
        allocas.push(alloca);
    }
    let op = Op::Alloca {
        allocated: builder.module.types.literal_struct(&layout.fields, true),
        align: layout.align,
    };
    let joined = builder.at_function_start().emit(op, TypeId::PTR, &[]);
    // The builder may stand before one of the allocas, so none is erased until all fields are made.
    let mut fields = Vec::new();
    for (&alloca, &offset) in allocas.iter().zip(&layout.offsets) {
        let field = builder.offset_pointer(joined, offset);
        fields.push(builder.cast(CastOp::AddrSpaceCast, field, builder.type_of(alloca)));
    }
    for (alloca, field) in allocas.into_iter().zip(fields) {
        builder.replace(alloca, field);
    }
    Ok(Some(joined))
}

/// Joins the variables of each web in `functions` that has a global and something else. A local
/// among them becomes a global first, which means the same where nothing recurses.
pub fn globals(module: &mut Module, functions: &[FuncId]) -> Result<()> {
    let mut sets = UnionFind::default();
    let mut members = Vec::new();
    for &function in functions {
        module.edit_body(function, &mut |builder| {
            for web in find_webs(builder) {
                let globals = globals_to_join(builder, &web)?;
                for &global in &globals {
                    sets.unite(globals[0], global);
                }
                members.extend(globals);
            }
            Ok(())
        })?;
    }
    if members.is_empty() {
        return Ok(());
    }
    let mut new_addresses = SecondaryMap::new();
    for group in sets.group(members) {
        let group: Vec<_> = group
            .into_iter()
            .filter_map(|root| module.as_global(root))
            .collect();
        join_group(module, &group, &mut new_addresses)?;
    }
    module.replace_constants(&mut |module, constant| match module.as_global(constant) {
        Some(global) => new_addresses[global].unwrap_or(constant),
        None => constant,
    });
    Ok(())
}

/// The roots of `web`, each made a global, or none if the web is not for [`globals`] to join.
fn globals_to_join(builder: &mut Builder, web: &Web) -> Result<Vec<Value>> {
    let Web { merges, roots } = web;
    let are_variables = roots
        .iter()
        .all(|&root| variable_type(builder, root).is_some());
    let are_locals = roots.iter().all(|root| root.as_inst().is_some());
    if roots.len() < 2 || !are_variables || are_locals {
        return Ok(Vec::new());
    }
    let globals: Vec<_> = roots
        .iter()
        .map(|&root| make_static(builder, root))
        .collect();
    let pointer_type = builder.type_of(globals[0]);
    if globals
        .iter()
        .any(|&global| builder.type_of(global) != pointer_type)
    {
        let message = "this pointer may reach groupshared memory or a private variable, \
                       which DXIL cannot say";
        return Err(Diagnostic::error(Code::Pointer, message)
            .at(builder.body[merges[0]].span)
            .help("load or store in each branch, and merge the values")
            .into());
    }
    Ok(globals)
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
    let name = Name::Text(builder.module.symbols.intern("local"));
    let header = Header {
        align: variable_align(builder, alloca.into()),
        span: builder.body[alloca].span,
        ..Header::new(name, Linkage::Internal)
    };
    let Builder { module, body, .. } = builder;
    let ty = module.constants[initializer].ty;
    let space = module.types.space(body[alloca].ty).unwrap_or(0);
    let global = module.add_global(Global::new(header, ty, space, Some(initializer)));
    body.replace(alloca, module.global_address(global));
    global
}

/// Replaces the globals of `group` by one, and records where each now lies.
fn join_group(
    module: &mut Module,
    group: &[GlobalId],
    new_addresses: &mut SecondaryMap<GlobalId, Option<ConstId>>,
) -> Result<()> {
    let mut layout = Layout::default();
    let mut contents = Vec::new();
    let mut joined = module.globals[group[0]].clone();
    for &id in group {
        let global = module.globals[id].clone();
        layout.push(
            &mut module.types,
            global.ty,
            global.header.align,
            global.header.span,
        )?;
        let padding = module.const_undef(layout.fields[contents.len()]);
        let initializer = global
            .initializer
            .unwrap_or_else(|| module.const_undef(global.ty));
        contents.extend([padding, initializer]);
        joined.is_constant &= global.is_constant;
        module.remove_global(id);
    }
    joined.ty = module.types.literal_struct(&layout.fields, true);
    joined.initializer = Some(module.const_aggregate(joined.ty, &contents));
    joined.header.align = layout.align;
    joined.header.linkage = Linkage::Internal;
    let joined = module.add_global(joined);
    let base = module.global_address(joined);
    for (&global, &offset) in group.iter().zip(&layout.offsets) {
        let operands = [base, module.const_i32(offset as u32)];
        new_addresses[global] = Some(module.const_gep(TypeId::I8, Flags::empty(), &operands));
    }
    Ok(())
}
