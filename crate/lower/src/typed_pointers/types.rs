//! What types become when their pointers get pointees.

use ir::{Module, SecondaryMap, Type, TypeId, Value};

/// What each type becomes where nothing says what its pointers point at: those point at `i8`.
pub struct TypeMap {
    typed: SecondaryMap<TypeId, Option<TypeId>>,
    /// How many types the module had before the pass. Later ones need no change.
    old_count: usize,
}

/// The types of a GEP with typed pointers.
pub struct GepTypes {
    pub source: TypeId,
    pub base: TypeId,
    pub result: TypeId,
}

impl TypeMap {
    pub fn new(module: &Module) -> TypeMap {
        TypeMap {
            typed: SecondaryMap::new(),
            old_count: module.types.count(),
        }
    }

    pub fn get(&mut self, module: &mut Module, ty: TypeId) -> TypeId {
        if ty.index() >= self.old_count {
            return ty;
        }
        if let Some(known) = self.typed[ty] {
            return known;
        }
        // A named struct keeps its id, and this ends the recursion if it refers to itself.
        self.typed[ty] = Some(ty);
        let typed = self.convert(module, ty);
        self.typed[ty] = Some(typed);
        typed
    }

    fn convert(&mut self, module: &mut Module, ty: TypeId) -> TypeId {
        let mut new = module.types[ty].clone();
        let children: Vec<&mut TypeId> = match &mut new {
            Type::Pointer { pointee, .. } => vec![pointee.get_or_insert(TypeId::I8)],
            Type::Vector { element, .. } | Type::Array { element, .. } => vec![element],
            Type::Struct { fields, .. } | Type::Target { types: fields, .. } => {
                fields.iter_mut().collect()
            }
            Type::Function {
                result, parameters, ..
            } => std::iter::once(result)
                .chain(parameters.iter_mut())
                .collect(),
            _ => return ty,
        };
        for child in children {
            *child = self.get(module, *child);
        }
        if new == module.types[ty] {
            return ty;
        }
        match new {
            Type::Struct {
                name: Some(name),
                fields,
                is_packed,
                ..
            } => module.types.define_struct(name, &fields, is_packed),
            _ => module.types.intern(new),
        }
    }

    /// Finds the types of a GEP in an address space.
    ///
    /// An index that has been folded to a constant outside its array, as happens in code that never
    /// runs, becomes 0: the validator refuses it.
    pub fn gep(
        &mut self,
        module: &mut Module,
        source: TypeId,
        space: u32,
        operands: &mut [Value],
    ) -> GepTypes {
        let source = self.get(module, source);
        let mut pointee = source;
        // The base and the first index do not change the pointee.
        for index in operands.iter_mut().skip(2) {
            let constant = module.as_int(*index);
            if constant.is_some() && constant >= module.types.member_count(pointee) {
                *index = module.const_i32(0).into();
            }
            let member = module.types.member(pointee, constant.unwrap_or(0));
            pointee = member.unwrap_or(pointee);
        }
        GepTypes {
            source,
            result: module.pointer_to(pointee, space),
            base: module.pointer_to(source, space),
        }
    }
}
