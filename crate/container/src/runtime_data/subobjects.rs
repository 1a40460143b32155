//! The subobjects of a ray tracing library. Text has them in `!dx.subobjects`, and a container only
//! in RDAT.

use rustc_hash::FxHashMap;

use super::tables::{Builder, Reader, Table};
use crate::bytes::Region;
use crate::fields::{Names, list, name_of};
use dxil::Fields;
use dxil::root_signature::RootSignature;
use ir::{MdId, Module, TypeId};
use source::Result;

const METADATA: &str = "dx.subobjects";

const STATE_CONFIG: u32 = 0;
const GLOBAL_ROOT_SIGNATURE: u32 = 1;
const LOCAL_ROOT_SIGNATURE: u32 = 2;
const ASSOCIATION: u32 = 8;
const SHADER_CONFIG: u32 = 9;
const PIPELINE_CONFIG: u32 = 10;
const HIT_GROUP: u32 = 11;
const PIPELINE_CONFIG_1: u32 = 12;
const KINDS: Names = &[
    (0, "StateObjectConfig"),
    (1, "GlobalRootSignature"),
    (2, "LocalRootSignature"),
    (8, "SubobjectToExportsAssociation"),
    (9, "RaytracingShaderConfig"),
    (10, "RaytracingPipelineConfig"),
    (11, "HitGroup"),
    (12, "RaytracingPipelineConfig1"),
];

/// A flag of the state object's configuration.
const ALLOWS_ADDITIONS: u32 = 4;

#[derive(Default)]
pub struct Subobject {
    pub name: String,
    kind: u32,
    numbers: Vec<u32>,
    /// A hit group's any-hit, closest-hit and intersection shaders; or an association's subobject,
    /// then its exports.
    names: Vec<String>,
    root_signature: Vec<u8>,
}

/// For each number that a kind starts with, the bits that it may have. `None` if there is no such
/// kind.
fn number_masks(kind: u32) -> Option<&'static [u32]> {
    Some(match kind {
        GLOBAL_ROOT_SIGNATURE | LOCAL_ROOT_SIGNATURE | ASSOCIATION => &[],
        STATE_CONFIG => &[0x7],
        HIT_GROUP => &[0x1],
        PIPELINE_CONFIG => &[u32::MAX],
        SHADER_CONFIG => &[u32::MAX, u32::MAX],
        PIPELINE_CONFIG_1 => &[u32::MAX, 0x700],
        _ => return None,
    })
}

impl Subobject {
    /// Takes `!dx.subobjects` out of a module.
    pub fn take_all(module: &mut Module) -> Result<Vec<Subobject>> {
        let mut all = Vec::new();
        let mut names = FxHashMap::<Vec<u8>, u32>::default();
        for fields in Fields::named(module, METADATA, "a subobject")? {
            let subobject = Subobject::from_metadata(fields)?;
            if names.insert(subobject.name.clone().into(), 0).is_some() {
                return Err(fields.at(0).must_be("a name that no other subobject has"));
            }
            all.push(subobject);
        }
        module.remove_named_metadata(METADATA);
        Ok(all)
    }

    fn from_metadata(fields: Fields) -> Result<Subobject> {
        let mut subobject = Subobject {
            name: fields.at(0).text()?,
            kind: fields.int(1)?,
            ..Subobject::default()
        };
        let masks = number_masks(subobject.kind)
            .ok_or_else(|| fields.at(1).must_be("a kind: 0 to 2, or 8 to 12"))?;
        for (field, mask) in (2..).map(|index| fields.at(index)).zip(masks) {
            let number = Some(field.int()?).filter(|number| number & !mask == 0);
            subobject
                .numbers
                .push(number.ok_or_else(|| field.must_be(&format!("within {mask:#x}")))?);
        }
        let names = match subobject.kind {
            GLOBAL_ROOT_SIGNATURE | LOCAL_ROOT_SIGNATURE => {
                let bytes = fields
                    .at(2)
                    .node("a serialized root signature")?
                    .at(0)
                    .array(TypeId::I8)?;
                subobject.root_signature = bytes.into_iter().map(|byte| byte as u8).collect();
                Vec::new()
            }
            ASSOCIATION => [fields.at(2)]
                .into_iter()
                .chain(fields.at(3).list("a list of exports")?.all())
                .collect(),
            HIT_GROUP => vec![fields.at(4), fields.at(5), fields.at(3)],
            _ => Vec::new(),
        };
        subobject.names = names
            .iter()
            .map(|name| name.text())
            .collect::<Result<_>>()?;
        Ok(subobject)
    }

    /// Gives a module `!dx.subobjects`.
    pub fn put_all(subobjects: &[Subobject], module: &mut Module) {
        let nodes: Vec<MdId> = subobjects
            .iter()
            .map(|subobject| subobject.to_metadata(module))
            .collect();
        if !nodes.is_empty() {
            module.set_named_metadata(METADATA, nodes);
        }
    }

    fn to_metadata(&self, module: &mut Module) -> MdId {
        let mut operands = vec![
            Some(module.md_string(&self.name)),
            Some(module.md_i32(self.kind)),
        ];
        operands.extend(
            self.numbers
                .iter()
                .map(|&number| Some(module.md_i32(number))),
        );
        let names: Vec<_> = self
            .names
            .iter()
            .map(|name| Some(module.md_string(name)))
            .collect();
        match (self.kind, &names[..]) {
            (GLOBAL_ROOT_SIGNATURE | LOCAL_ROOT_SIGNATURE, _) => {
                let text =
                    root_signature_text(Region::file(&self.root_signature)).unwrap_or_default();
                operands.extend([
                    Some(bytes_node(module, &self.root_signature)),
                    Some(module.md_string(text)),
                ]);
            }
            (ASSOCIATION, [subobject, exports @ ..]) => {
                operands.extend([*subobject, Some(module.metadata.node(exports))])
            }
            (_, &[any_hit, closest_hit, intersection]) => {
                operands.extend([intersection, any_hit, closest_hit])
            }
            _ => {}
        }
        module.metadata.node(&operands)
    }

    pub(super) fn write(&self, builder: &mut Builder) {
        let mut record = vec![self.kind, builder.string(self.name.as_bytes())];
        record.extend(&self.numbers);
        let names: Vec<u32> = self
            .names
            .iter()
            .map(|name| builder.string(name.as_bytes()))
            .collect();
        match (self.kind, &names[..]) {
            (GLOBAL_ROOT_SIGNATURE | LOCAL_ROOT_SIGNATURE, _) => {
                record.extend([
                    builder.bytes(&self.root_signature),
                    self.root_signature.len() as u32,
                ]);
            }
            (ASSOCIATION, [subobject, exports @ ..]) => {
                record.extend([*subobject, builder.list(exports)])
            }
            _ => record.extend(names),
        }
        record.resize(6, 0);
        builder.record(Table::Subobjects, &record);
    }

    /// The subobjects of an RDAT part.
    pub fn read_all(part: Region) -> Result<Vec<Subobject>> {
        let reader = Reader::new(part)?;
        reader
            .records(Table::Subobjects)?
            .into_iter()
            .map(|record| Subobject::read(&reader, record))
            .collect()
    }

    fn read(reader: &Reader, record: Region) -> Result<Subobject> {
        let [kind, name, words @ ..] = { record }.words::<6>()?;
        let masks = number_masks(kind)
            .ok_or_else(|| record.error(format!("there is no subobject of kind {kind}")))?;
        let name = reader.strings.string(name)?;
        let numbers = words[..masks.len()].into();
        let mut subobject = Subobject {
            name,
            kind,
            numbers,
            ..Subobject::default()
        };
        let names = match kind {
            GLOBAL_ROOT_SIGNATURE | LOCAL_ROOT_SIGNATURE => {
                subobject.root_signature = reader
                    .bytes
                    .slice(words[0].into(), words[1].into())?
                    .data
                    .into();
                Vec::new()
            }
            ASSOCIATION => [&words[..1], &reader.list(words[1])?].concat(),
            HIT_GROUP => words[1..].into(),
            _ => Vec::new(),
        };
        subobject.names = reader.strings_at(&names)?;
        Ok(subobject)
    }

    pub(super) fn needs_ray_tracing_1_1(&self) -> bool {
        self.kind == PIPELINE_CONFIG_1
            || (self.kind == STATE_CONFIG && self.numbers[0] & ALLOWS_ADDITIONS != 0)
    }

    /// Much as HLSL declares it, without the name.
    pub(super) fn describe(&self) -> String {
        let mut items: Vec<String> = self.numbers.iter().map(u32::to_string).collect();
        items.extend(self.names.iter().map(|name| format!("\"{name}\"")));
        items.extend(root_signature_text(Region::file(&self.root_signature)).ok());
        format!("{} {{ {} }}", name_of(self.kind, KINDS), list(&items))
    }
}

/// `!{[N x i8] c"..."}`, as DXC keeps a serialized root signature.
fn bytes_node(module: &mut Module, bytes: &[u8]) -> MdId {
    let operand = module.md_bytes(bytes);
    module.metadata.node(&[Some(operand)])
}

/// A serialized root signature as an HLSL string.
fn root_signature_text(part: Region) -> Result<String> {
    RootSignature::read(part.data, part.offset).map(|signature| signature.to_hlsl())
}
