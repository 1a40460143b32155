//! Turns the declarations of subobjects into DXIL's records.

use dxil::shader_info::{Subobject, SubobjectKind};
use source::{Code, Result, fail};

use crate::generate::properties::root_signature;
use crate::program::SubobjectDeclaration;
use crate::types::spelling::SubobjectType;

pub fn subobject(declared: &SubobjectDeclaration) -> Result<Subobject> {
    let text = |index: usize| declared.strings[index].clone();
    let number = |index: usize| declared.numbers[index];
    let kind = match declared.ty {
        SubobjectType::StateObjectConfig => SubobjectKind::StateObjectConfig { flags: number(0) },
        SubobjectType::GlobalRootSignature | SubobjectType::LocalRootSignature => {
            let is_local = declared.ty == SubobjectType::LocalRootSignature;
            let mut signature = root_signature(&text(0), declared.span)?;
            if is_local {
                signature.make_local();
            } else if signature.is_local() {
                let message = "a `GlobalRootSignature` cannot have the flag `LOCAL_ROOT_SIGNATURE`";
                return fail(Code::RootSignature, declared.span, message);
            }
            SubobjectKind::RootSignature {
                is_local,
                serialized: signature.write(),
                text: text(0),
            }
        }
        SubobjectType::SubobjectToExportsAssociation => {
            let names = declared.strings[1].split(';');
            SubobjectKind::Association {
                subobject: text(0),
                exports: names
                    .filter(|name| !name.is_empty())
                    .map(String::from)
                    .collect(),
            }
        }
        SubobjectType::RaytracingShaderConfig => SubobjectKind::ShaderConfig {
            max_payload_bytes: number(0),
            max_attribute_bytes: number(1),
        },
        SubobjectType::RaytracingPipelineConfig | SubobjectType::RaytracingPipelineConfig1 => {
            SubobjectKind::PipelineConfig {
                max_recursion_depth: number(0),
                flags: declared.numbers.get(1).copied(),
            }
        }
        SubobjectType::TriangleHitGroup | SubobjectType::ProceduralPrimitiveHitGroup => {
            SubobjectKind::HitGroup {
                is_procedural: declared.ty == SubobjectType::ProceduralPrimitiveHitGroup,
                any_hit: text(0),
                closest_hit: text(1),
                intersection: declared.strings.get(2).cloned().unwrap_or_default(),
            }
        }
    };
    Ok(Subobject {
        name: declared.name.clone(),
        kind,
    })
}
