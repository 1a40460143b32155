//! Declares subobjects: the parts of a ray tracing state object that a library can hold.

use source::Code;

use super::scopes::ScopeId;
use super::state::{Checked, Checker, error, refuse};
use crate::program::SubobjectDeclaration;
use crate::syntax::tree::{BaseType, Declarator, ExprKind, TypeName};
use crate::types::spelling::SubobjectType;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Member {
    Number,
    /// A string that may be empty.
    Optional,
    Required,
}

fn members(ty: SubobjectType) -> &'static [(&'static str, Member)] {
    use Member::{Number, Optional, Required};
    match ty {
        SubobjectType::StateObjectConfig => &[("flags", Number)],
        SubobjectType::GlobalRootSignature | SubobjectType::LocalRootSignature => {
            &[("\"signature\"", Required)]
        }
        SubobjectType::SubobjectToExportsAssociation => {
            &[("\"subobject\"", Required), ("\"export;export\"", Optional)]
        }
        SubobjectType::RaytracingShaderConfig => {
            &[("payload_bytes", Number), ("attribute_bytes", Number)]
        }
        SubobjectType::RaytracingPipelineConfig => &[("depth", Number)],
        SubobjectType::RaytracingPipelineConfig1 => &[("depth", Number), ("flags", Number)],
        SubobjectType::TriangleHitGroup => {
            &[("\"anyhit\"", Optional), ("\"closesthit\"", Optional)]
        }
        SubobjectType::ProceduralPrimitiveHitGroup => &[
            ("\"anyhit\"", Optional),
            ("\"closesthit\"", Optional),
            ("\"intersection\"", Required),
        ],
    }
}

impl<'a> Checker<'a> {
    /// The kind of subobject that variables of this type are, where they can be one.
    pub fn subobject_type(&self, syntax: &TypeName) -> Option<SubobjectType> {
        let BaseType::Named(path) = &syntax.base else {
            return None;
        };
        let word = path.as_word()?;
        let is_built_in = self.scope == ScopeId::GLOBAL && self.declared_here(word).is_none();
        if is_built_in { word.parse().ok() } else { None }
    }

    pub fn subobject(&mut self, ty: SubobjectType, declarator: &'a Declarator<'a>) -> Checked<()> {
        let name = declarator.name();
        let members = members(ty);
        let values = match declarator.initializer.as_ref().map(|list| &*list.kind) {
            Some(ExprKind::List(values))
                if values.len() == members.len() && declarator.dimensions.is_empty() =>
            {
                values
            }
            _ => {
                let examples: Vec<&str> = members.iter().map(|&(example, _)| example).collect();
                let form = format!("{} = {{ {} }}", name.text, examples.join(", "));
                return refuse(Code::Type, name.span, format!("this must be like `{form}`"));
            }
        };
        if let Some(earlier) = self
            .program
            .subobjects
            .iter()
            .find(|it| it.name == name.text)
        {
            let message = format!("`{}` is already declared", name.text);
            let error = error(Code::Redefined, name.span, message);
            return Err(error.note(earlier.span, "first here").into());
        }
        let mut declared = SubobjectDeclaration {
            name: name.text.into(),
            ty,
            strings: Vec::new(),
            numbers: Vec::new(),
            span: name.span,
        };
        for (value, &(_, member)) in values.iter().zip(members) {
            match (member, &*value.kind) {
                (Member::Number, _) => declared.numbers.push(self.integer_constant(value)? as u32),
                (Member::Required, ExprKind::String(text)) if text.is_empty() => {
                    return refuse(Code::Type, value.span, "this string cannot be empty");
                }
                (_, ExprKind::String(text)) => declared.strings.push(text.clone()),
                _ => return refuse(Code::Type, value.span, "this must be a string in quotes"),
            }
        }
        self.program.subobjects.push(declared);
        Ok(())
    }
}
