//! Copies types, constants and metadata from one module into another.

use ir::{ConstId, ConstKind, MdId, Metadata, Module, SecondaryMap, Symbol, Type, TypeId};
use source::limits;

/// Each method gives `None` for what has no meaning in the other module, or nests too deeply.
pub struct Importer<'a> {
    from: &'a Module,
    pub into: &'a mut Module,
    types: SecondaryMap<TypeId, Option<TypeId>>,
    constants: SecondaryMap<ConstId, Option<ConstId>>,
    nodes: SecondaryMap<MdId, Option<MdId>>,
}

impl<'a> Importer<'a> {
    pub fn new(from: &'a Module, into: &'a mut Module) -> Importer<'a> {
        Importer {
            from,
            into,
            types: SecondaryMap::new(),
            constants: SecondaryMap::new(),
            nodes: SecondaryMap::new(),
        }
    }

    fn symbol(&mut self, symbol: Symbol) -> Symbol {
        self.into.symbols.intern(self.from.symbols.bytes(symbol))
    }

    /// The recursion is bounded, since `Module::lay_out` has refused types that nest deeply.
    fn ty(&mut self, ty: TypeId) -> Option<TypeId> {
        if let Some(known) = self.types[ty] {
            return Some(known);
        }
        let from = self.from;
        let children = from.types.children(ty).map(|child| self.ty(child));
        let children: Vec<TypeId> = children.collect::<Option<_>>()?;
        let types = &mut self.into.types;
        let copy = match from.types[ty] {
            Type::Struct {
                name: Some(name),
                is_packed,
                ..
            } => self.named_struct(name, &children, is_packed)?,
            Type::Struct { is_packed, .. } => types.literal_struct(&children, is_packed),
            Type::Array { length, .. } => types.array(children[0], length),
            Type::Vector { lanes, .. } => types.vector(children[0], lanes),
            Type::Pointer { space, .. } => types.pointer(children.first().copied(), space),
            Type::Function { .. } | Type::Target { .. } => return None,
            ref plain => types.intern(plain.clone()),
        };
        self.types[ty] = Some(copy);
        Some(copy)
    }

    /// The struct of this name in the other module. If that one differs, the copy gets a suffix.
    fn named_struct(&mut self, name: Symbol, fields: &[TypeId], is_packed: bool) -> Option<TypeId> {
        let stem = self.from.symbols.bytes(name);
        for suffix in ["", ".reflected"] {
            let name = self.into.symbols.intern([stem, suffix.as_bytes()].concat());
            let types = &mut self.into.types;
            match types.find_struct(name) {
                Some(own) if types.fields(own) == fields => return Some(own),
                Some(_) => {}
                None => return Some(types.define_struct(name, fields, is_packed)),
            }
        }
        None
    }

    pub fn constant(&mut self, constant: ConstId, depth: u32) -> Option<ConstId> {
        if let Some(known) = self.constants[constant] {
            return Some(known);
        }
        let from = self.from;
        let ir::Constant { ty, kind } = &from.constants[constant];
        let copy = match kind {
            _ if depth >= limits::NESTING => return None,
            ConstKind::Function(function) => {
                let own = self.into.find_function(&from.function_name(*function))?;
                self.into.function_address(own)
            }
            ConstKind::Aggregate(members) => {
                let members = members.iter().map(|&id| self.constant(id, depth + 1));
                let members: Vec<ConstId> = members.collect::<Option<_>>()?;
                let ty = self.ty(*ty)?;
                self.into.const_aggregate(ty, &members)
            }
            ConstKind::Int(_) | ConstKind::Float(_) | ConstKind::Null | ConstKind::Undef => {
                let ty = self.ty(*ty)?;
                self.into.constant(ty, kind.clone())
            }
            _ => return None,
        };
        self.constants[constant] = Some(copy);
        Some(copy)
    }

    pub fn metadata(&mut self, id: MdId, depth: u32) -> Option<MdId> {
        if let Some(known) = self.nodes[id] {
            return Some(known);
        }
        let copy = match &self.from.metadata[id] {
            Metadata::String(text) => Metadata::String(self.symbol(*text)),
            Metadata::Constant(constant) => Metadata::Constant(self.constant(*constant, 0)?),
            Metadata::Node { operands, .. } if depth < limits::NESTING => {
                let mut copies = Vec::new();
                for &operand in operands {
                    copies.push(match operand {
                        Some(operand) => Some(self.metadata(operand, depth + 1)?),
                        None => None,
                    });
                }
                Metadata::Node {
                    operands: copies.into(),
                    is_distinct: false,
                }
            }
            _ => return None,
        };
        let copy = self.into.metadata.intern(copy);
        self.nodes[id] = Some(copy);
        Some(copy)
    }
}
