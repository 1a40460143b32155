//! `!dx.subobjects`: the parts of a ray tracing state object that a library declares.

use ir::{MdId, Module, TypeId};
use source::Result;

use super::names::SUBOBJECTS;
use crate::Fields;

/// One subobject of a library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subobject {
    pub name: String,
    pub kind: SubobjectKind,
}

/// What a subobject declares. Flags have Direct3D's values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SubobjectKind {
    StateObjectConfig {
        flags: u32,
    },
    /// `serialized` is what `RootSignature::write` makes of `text`.
    RootSignature {
        is_local: bool,
        serialized: Vec<u8>,
        text: String,
    },
    Association {
        subobject: String,
        exports: Vec<String>,
    },
    ShaderConfig {
        max_payload_bytes: u32,
        max_attribute_bytes: u32,
    },
    /// With flags it is HLSL's `RaytracingPipelineConfig1`.
    PipelineConfig {
        max_recursion_depth: u32,
        flags: Option<u32>,
    },
    /// A shader that the group lacks has an empty name.
    HitGroup {
        is_procedural: bool,
        intersection: String,
        any_hit: String,
        closest_hit: String,
    },
}

/// The numbers of the kinds, which are those of `D3D12_STATE_SUBOBJECT_TYPE`.
mod number {
    pub const STATE_OBJECT_CONFIG: u32 = 0;
    pub const GLOBAL_ROOT_SIGNATURE: u32 = 1;
    pub const LOCAL_ROOT_SIGNATURE: u32 = 2;
    pub const ASSOCIATION: u32 = 8;
    pub const SHADER_CONFIG: u32 = 9;
    pub const PIPELINE_CONFIG: u32 = 10;
    pub const HIT_GROUP: u32 = 11;
    pub const PIPELINE_CONFIG_1: u32 = 12;
}

pub(super) fn read_subobjects(module: &Module) -> Result<Vec<Subobject>> {
    let mut subobjects = Vec::new();
    for record in Fields::named(module, SUBOBJECTS, "a subobject")? {
        subobjects.push(Subobject {
            name: record.at(0).text()?,
            kind: read_kind(record)?,
        });
    }
    Ok(subobjects)
}

fn read_kind(record: Fields) -> Result<SubobjectKind> {
    Ok(match record.int(1)? {
        number::STATE_OBJECT_CONFIG => SubobjectKind::StateObjectConfig {
            flags: record.int(2)?,
        },
        kind @ (number::GLOBAL_ROOT_SIGNATURE | number::LOCAL_ROOT_SIGNATURE) => {
            let bytes = record
                .at(2)
                .node("a serialized root signature")?
                .at(0)
                .array(TypeId::I8)?;
            SubobjectKind::RootSignature {
                is_local: kind == number::LOCAL_ROOT_SIGNATURE,
                serialized: bytes.into_iter().map(|byte| byte as u8).collect(),
                text: record.at(3).text()?,
            }
        }
        number::ASSOCIATION => {
            let exports = record.at(3).list("a list of exports")?;
            SubobjectKind::Association {
                subobject: record.at(2).text()?,
                exports: exports
                    .all()
                    .map(|name| name.text())
                    .collect::<Result<_>>()?,
            }
        }
        number::SHADER_CONFIG => SubobjectKind::ShaderConfig {
            max_payload_bytes: record.int(2)?,
            max_attribute_bytes: record.int(3)?,
        },
        number::PIPELINE_CONFIG => SubobjectKind::PipelineConfig {
            max_recursion_depth: record.int(2)?,
            flags: None,
        },
        number::PIPELINE_CONFIG_1 => SubobjectKind::PipelineConfig {
            max_recursion_depth: record.int(2)?,
            flags: Some(record.int(3)?),
        },
        number::HIT_GROUP => SubobjectKind::HitGroup {
            is_procedural: record.at(2).flag()?,
            intersection: record.at(3).text()?,
            any_hit: record.at(4).text()?,
            closest_hit: record.at(5).text()?,
        },
        _ => return Err(record.at(1).must_be("a kind: 0 to 2, or 8 to 12")),
    })
}

/// Replaces the module's subobjects.
pub(super) fn write_subobjects(module: &mut Module, subobjects: &[Subobject]) {
    let mut records = Vec::new();
    for subobject in subobjects {
        let (number, fields) = write_kind(module, &subobject.kind);
        let head = [module.md_string(&subobject.name), module.md_i32(number)];
        let operands: Vec<_> = head.into_iter().chain(fields).map(Some).collect();
        records.push(module.metadata.node(&operands));
    }
    if records.is_empty() {
        module.remove_named_metadata(SUBOBJECTS);
    } else {
        module.set_named_metadata(SUBOBJECTS, records);
    }
}

/// The number of the kind, and the operands that follow it.
fn write_kind(module: &mut Module, kind: &SubobjectKind) -> (u32, Vec<MdId>) {
    match kind {
        &SubobjectKind::StateObjectConfig { flags } => {
            (number::STATE_OBJECT_CONFIG, vec![module.md_i32(flags)])
        }
        SubobjectKind::RootSignature {
            is_local,
            serialized,
            text,
        } => {
            let bytes = module.md_bytes(serialized);
            let fields = vec![module.metadata.node(&[Some(bytes)]), module.md_string(text)];
            if *is_local {
                (number::LOCAL_ROOT_SIGNATURE, fields)
            } else {
                (number::GLOBAL_ROOT_SIGNATURE, fields)
            }
        }
        SubobjectKind::Association { subobject, exports } => {
            let names: Vec<_> = exports
                .iter()
                .map(|name| Some(module.md_string(name)))
                .collect();
            (
                number::ASSOCIATION,
                vec![module.md_string(subobject), module.metadata.node(&names)],
            )
        }
        &SubobjectKind::ShaderConfig {
            max_payload_bytes,
            max_attribute_bytes,
        } => {
            let sizes = [max_payload_bytes, max_attribute_bytes].map(|size| module.md_i32(size));
            (number::SHADER_CONFIG, sizes.into())
        }
        &SubobjectKind::PipelineConfig {
            max_recursion_depth,
            flags,
        } => {
            let depth = module.md_i32(max_recursion_depth);
            match flags {
                None => (number::PIPELINE_CONFIG, vec![depth]),
                Some(flags) => (number::PIPELINE_CONFIG_1, vec![depth, module.md_i32(flags)]),
            }
        }
        SubobjectKind::HitGroup {
            is_procedural,
            intersection,
            any_hit,
            closest_hit,
        } => {
            let mut fields = vec![module.md_i32(u32::from(*is_procedural))];
            fields.extend([intersection, any_hit, closest_hit].map(|name| module.md_string(name)));
            (number::HIT_GROUP, fields)
        }
    }
}
