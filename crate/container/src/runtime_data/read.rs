//! Reads the functions and resources of RDAT.

use serde::Serialize;

use super::tables::{NOTHING, Reader, Table};
use super::{Subobject, nodes};
use crate::bytes::Region;
use crate::fields::{
    Fields, feature_names, list, names_of_bits, registers, resource_kind_name, stage_name,
};
use crate::program_part::shader_model_of;
use dxil::{ResourceClass, Stage};
use source::Result;

/// A function that a library defines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LibraryFunction {
    /// The name as HLSL has it.
    pub name: String,
    /// The name that it is linked by.
    pub mangled_name: String,
    /// Such as `closesthit`; `library` if it is no entry point.
    pub stage: &'static str,
    /// The oldest shader model that can run it, such as `6.3`.
    pub shader_model: String,
    /// The optional features that it needs of the device.
    pub features: Vec<String>,
    /// The names of the resources that it uses itself.
    pub resources: Vec<String>,
    /// The mangled names of the functions that it needs from other libraries.
    pub imports: Vec<String>,
    /// The size of a ray's payload, or of a callable shader's parameter.
    pub payload_bytes: u32,
    /// The size of a hit's attributes.
    pub attribute_bytes: u32,
}

pub fn read_functions(part: Region) -> Result<Vec<LibraryFunction>> {
    let reader = Reader::new(part)?;
    reader
        .records(Table::Functions)?
        .iter_mut()
        .map(|record| read_function(&reader, record))
        .collect()
}

fn read_function(reader: &Reader, record: &mut Region) -> Result<LibraryFunction> {
    let [
        mangled_name,
        name,
        resources,
        imports,
        stage,
        payload_bytes,
        attribute_bytes,
    ] = record.words()?;
    let [low_features, high_features, _stages, target] = record.words()?;
    let name_of = |number| {
        reader
            .record::<7>(Table::Resources, number)
            .map(|[.., name]| name)
    };
    Ok(LibraryFunction {
        name: reader.strings.string(name)?,
        mangled_name: reader.strings.string(mangled_name)?,
        stage: stage_name(stage),
        shader_model: shader_model_of(target).to_string(),
        features: feature_names(u64::from(high_features) << 32 | u64::from(low_features)),
        resources: reader.strings_at(
            &reader
                .list(resources)?
                .into_iter()
                .map(name_of)
                .collect::<Result<Vec<_>>>()?,
        )?,
        imports: reader.strings_at(&reader.list(imports)?)?,
        payload_bytes,
        attribute_bytes,
    })
}

pub fn describe(part: Region, fields: &mut Fields) -> Result<()> {
    let reader = Reader::new(part)?;
    for mut record in reader.records(Table::Resources)? {
        let [class, kind, _id, space, lower, upper, name, flags] = record.words()?;
        let class = ResourceClass::from_number(class)
            .ok_or_else(|| record.error("a resource has no class"))?;
        let mut items = vec![
            format!("{} {}", class.name(), resource_kind_name(kind)),
            registers(class, space, lower, upper),
        ];
        items.extend(names_of_bits(
            flags,
            &[
                (0, "globally coherent"),
                (1, "counter"),
                (2, "rasterizer ordered"),
                (3, "indexed"),
                (4, "64-bit atomics"),
            ],
        ));
        fields.add(
            &format!("Resource {}", reader.strings.string(name)?),
            &list(&items),
        );
    }
    for mut record in reader.records(Table::Functions)? {
        let function = read_function(&reader, &mut record)?;
        let mut line = format!(
            "{}, from shader model {}",
            function.stage, function.shader_model
        );
        for (label, items) in [
            ("features:", &function.features),
            ("uses", &function.resources),
            ("calls", &function.imports),
        ] {
            if !items.is_empty() {
                line += &format!("; {label} {}", list(items));
            }
        }
        let [_, node] = record.words().unwrap_or([0, NOTHING]);
        if node != NOTHING && function.stage == Stage::Node.name() {
            line += &format!("; {}", nodes::describe(&reader, node)?);
        }
        fields.add(&format!("Function {}", function.name), &line);
    }
    for subobject in Subobject::read_all(part)? {
        fields.add(
            &format!("Subobject {}", subobject.name),
            &subobject.describe(),
        );
    }
    Ok(())
}
