//! The type table.

use super::{Extent, Reader, address_space};
use crate::bitcode::codes::ty;
use crate::bitcode::stream::Record;
use ir::{Type, TypeId};
use source::Result;
use source::limits;

impl Reader<'_> {
    pub(super) fn type_extent(&self, ty: TypeId) -> Extent {
        self.type_extents
            .get(ty.index())
            .copied()
            .unwrap_or_default()
    }

    /// The type that the next operand names.
    pub(super) fn ty(&mut self, record: &mut Record) -> Result<TypeId> {
        let ty = record.pick(&self.types, "type")?;
        self.charge(record, self.type_extent(ty).bytes).map(|()| ty)
    }

    /// The same, for a type that a value can have.
    pub(super) fn value_type(&mut self, record: &mut Record) -> Result<TypeId> {
        let ty = self.ty(record)?;
        match self.module.types[ty] {
            Type::Void | Type::Label | Type::Metadata | Type::Function { .. } => {
                Err(record.error("a value or member has a type that holds no data"))
            }
            _ => Ok(ty),
        }
    }

    fn remaining_types(
        &mut self,
        record: &mut Record,
        read: fn(&mut Self, &mut Record) -> Result<TypeId>,
    ) -> Result<Box<[TypeId]>> {
        (0..record.rest().len())
            .map(|_| read(self, record))
            .collect()
    }

    /// Only a type that refers to itself could name a later one, and DXIL has none.
    pub(super) fn read_types(&mut self) -> Result<()> {
        let (mut record, mut name) = (Record::default(), Vec::new());
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            let (id, extent) = match record.code {
                ty::COUNT => continue,
                ty::STRUCT_NAME => {
                    name = record.text();
                    continue;
                }
                ty::NAMED_STRUCT | ty::OPAQUE => {
                    let extent = Extent {
                        depth: 1,
                        bytes: name.len() as u64 + 4,
                    };
                    (
                        self.read_named_struct(&mut record, std::mem::take(&mut name))?,
                        extent,
                    )
                }
                _ => {
                    let ty = self.read_type(&mut record)?;
                    let id = self.module.types.intern(ty);
                    (
                        id,
                        Extent::around(
                            &mut self
                                .module
                                .types
                                .children(id)
                                .map(|part| self.type_extent(part)),
                        ),
                    )
                }
            };
            extent.keep(&mut self.type_extents, id.index(), &record)?;
            self.types.push(id);
            self.check_counts(&record)?;
        }
        Ok(())
    }

    fn read_named_struct(&mut self, record: &mut Record, mut name: Vec<u8>) -> Result<TypeId> {
        let is_taken = |name: &[u8]| {
            self.module
                .symbols
                .find(name)
                .and_then(|n| self.module.types.find_struct(n))
                .is_some()
        };
        if name.is_empty() || is_taken(&name) {
            name.extend(format!("type.{}", self.types.len()).bytes());
        }
        if is_taken(&name) {
            return Err(record.error("two structs have one name"));
        }
        let name = self.module.symbols.intern(name);
        if record.code == ty::OPAQUE {
            return Ok(self.module.types.named_struct(name));
        }
        let (is_packed, fields) = (
            record.take()? != 0,
            self.remaining_types(record, Self::value_type)?,
        );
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
                let (pointee, space) = (self.ty(record)?, record.optional().unwrap_or(0));
                Type::Pointer {
                    pointee: Some(pointee),
                    space: address_space(record, space)?,
                }
            }
            ty::ARRAY => Type::Array {
                length: record.take()?,
                element: self.value_type(record)?,
            },
            ty::VECTOR => {
                let (lanes, element) = (record.take()?, self.ty(record)?);
                if !self.module.types.is_lane(element)
                    || !(1..=limits::VECTOR_LANES.into()).contains(&lanes)
                {
                    return Err(record.error(format!(
                        "a vector must hold 1 to {} scalars",
                        limits::VECTOR_LANES
                    )));
                }
                Type::Vector {
                    element,
                    lanes: lanes as u32,
                }
            }
            ty::LITERAL_STRUCT => {
                let (is_packed, fields) = (
                    record.take()? != 0,
                    self.remaining_types(record, Self::value_type)?,
                );
                Type::Struct {
                    name: None,
                    fields,
                    is_packed,
                    is_opaque: false,
                }
            }
            ty::FUNCTION => {
                let (is_variadic, result) = (record.take()? != 0, self.ty(record)?);
                Type::Function {
                    is_variadic,
                    result,
                    parameters: self.remaining_types(record, Self::ty)?,
                }
            }
            code => return Err(record.unknown("kind of DXIL type", code.into())),
        })
    }
}
