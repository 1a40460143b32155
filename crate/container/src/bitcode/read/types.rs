//! The type table.

use ir::{Symbol, Type, TypeId};
use source::{Result, limits};

use super::budget::{Extent, NODE_BYTES};
use super::operands::address_space;
use super::reader::Reader;
use crate::bitcode::codes::ty;
use crate::bitcode::stream::Record;

impl Reader<'_> {
    /// Only a type that refers to itself could name a later one, and DXIL has none.
    pub(super) fn read_types(&mut self) -> Result<()> {
        let mut record = Record::default();
        let mut struct_name = Vec::new();
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            match record.code {
                ty::COUNT => {}
                ty::STRUCT_NAME => struct_name = record.text(),
                ty::NAMED_STRUCT | ty::OPAQUE => {
                    // Text spells such a struct by its name alone.
                    let extent = Extent {
                        depth: 1,
                        bytes: NODE_BYTES + struct_name.len() as u64,
                    };
                    let id =
                        self.read_named_struct(&mut record, std::mem::take(&mut struct_name))?;
                    self.add_type(&record, id, extent)?;
                }
                _ => {
                    let ty = self.read_type(&mut record)?;
                    let id = self.module.types.intern(ty);
                    let parts = self.module.types.children(id);
                    let extent = Extent::around(parts.map(|part| self.type_extents[part]));
                    self.add_type(&record, id, extent)?;
                }
            }
        }
        Ok(())
    }

    fn add_type(&mut self, record: &Record, id: TypeId, extent: Extent) -> Result<()> {
        self.type_extents[id] = extent.within_limits(record)?;
        self.types.push(id);
        self.check_counts(record)
    }

    /// A struct without a name, or with that of another, gets its number added.
    fn unique_struct_name(&mut self, record: &Record, mut name: Vec<u8>) -> Result<Symbol> {
        let module = &mut self.module;
        let is_taken = |name: &[u8]| {
            let symbol = module.symbols.find(name);
            symbol.is_some_and(|symbol| module.types.find_struct(symbol).is_some())
        };
        if name.is_empty() || is_taken(&name) {
            name.extend(format!("type.{}", self.types.len()).bytes());
        }
        if is_taken(&name) {
            return Err(record.error("two structs have one name"));
        }
        Ok(module.symbols.intern(name))
    }

    fn read_named_struct(&mut self, record: &mut Record, name: Vec<u8>) -> Result<TypeId> {
        let name = self.unique_struct_name(record, name)?;
        if record.code == ty::OPAQUE {
            return Ok(self.module.types.named_struct(name));
        }
        let is_packed = record.take_bool()?;
        let fields = self.take_all_types(record, Self::take_value_type)?;
        Ok(self.module.types.define_struct(name, &fields, is_packed))
    }

    fn read_type(&mut self, record: &mut Record) -> Result<Type> {
        Ok(match record.code {
            ty::VOID => Type::Void,
            ty::LABEL => Type::Label,
            ty::METADATA => Type::Metadata,
            ty::HALF => Type::Half,
            ty::FLOAT => Type::Float,
            ty::DOUBLE => Type::Double,
            ty::INTEGER => match record.take()? {
                bits @ 1..=64 => Type::Int(bits as u32),
                bits => return Err(record.error(format!("DXIL has no integers of {bits} bits"))),
            },
            ty::POINTER => {
                let pointee = self.take_type(record)?;
                let space = record.take_optional().unwrap_or(0);
                Type::Pointer {
                    pointee: Some(pointee),
                    space: address_space(record, space)?,
                }
            }
            ty::ARRAY => Type::Array {
                length: record.take()?,
                element: self.take_value_type(record)?,
            },
            ty::VECTOR => self.read_vector(record)?,
            ty::LITERAL_STRUCT => Type::Struct {
                name: None,
                is_opaque: false,
                is_packed: record.take_bool()?,
                fields: self.take_all_types(record, Self::take_value_type)?,
            },
            ty::FUNCTION => Type::Function {
                is_variadic: record.take_bool()?,
                result: self.take_type(record)?,
                parameters: self.take_all_types(record, Self::take_type)?,
            },
            code => return Err(record.unknown("kind of DXIL type", code.into())),
        })
    }

    fn read_vector(&mut self, record: &mut Record) -> Result<Type> {
        let lanes = record.take()?;
        let element = self.take_type(record)?;
        let most = limits::VECTOR_LANES;
        if !self.module.types.is_lane(element) || !(1..=most.into()).contains(&lanes) {
            return Err(record.error(format!("a vector must hold 1 to {most} scalars")));
        }
        Ok(Type::Vector {
            element,
            lanes: lanes as u32,
        })
    }

    fn take_all_types(
        &mut self,
        record: &mut Record,
        take: fn(&mut Self, &mut Record) -> Result<TypeId>,
    ) -> Result<Box<[TypeId]>> {
        (0..record.rest().len())
            .map(|_| take(self, record))
            .collect()
    }
}
