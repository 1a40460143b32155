//! The rules for the entries of ray tracing, and the description of their payloads.

use dxil::Stage;
use dxil::shader_info::{EntryInfo, names};
use ir::Module;
use source::{Code, Diagnostic, Result, Span, fail};

use crate::generate::unit::Unit;
use crate::program::{Direction, Function};
use crate::types::table::Type;

/// What a parameter of a ray tracing entry is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Payload,
    Attributes,
    /// The parameter of a callable shader.
    Data,
}

impl Role {
    fn of(stage: Stage) -> &'static [Role] {
        match stage {
            Stage::AnyHit | Stage::ClosestHit => &[Role::Payload, Role::Attributes],
            Stage::Miss => &[Role::Payload],
            Stage::Callable => &[Role::Data],
            _ => &[],
        }
    }

    fn direction(self) -> Direction {
        match self {
            Role::Attributes => Direction::In,
            _ => Direction::InOut,
        }
    }

    fn example(self) -> &'static str {
        match self {
            Role::Payload => "inout Payload payload",
            Role::Attributes => "in Attributes attributes",
            Role::Data => "inout Data data",
        }
    }
}

/// Checks an entry's parameters, and states their sizes.
pub fn describe_entry(unit: &mut Unit, function: &Function, entry: &mut EntryInfo) -> Result<()> {
    let types = &unit.program.types;
    let roles = Role::of(entry.stage);
    let misdeclared = |span| {
        let examples: Vec<&str> = roles.iter().map(|role| role.example()).collect();
        let message = format!(
            "this {} shader must be declared like `void {}({})`",
            entry.stage.name(),
            function.name,
            examples.join(", ")
        );
        let error = Diagnostic::error(Code::Signature, message).at(span);
        match roles {
            [] => Err(error.into()),
            _ => Err(error
                .help("each parameter is a struct that holds numbers, and no resource")
                .into()),
        }
    };
    if function.result != Type::Void || function.parameters.len() != roles.len() {
        return misdeclared(function.span);
    }
    if let Some(attribute) = function.attribute("rootsignature") {
        let message = "a ray tracing shader cannot have the attribute `[RootSignature]`";
        let error = Diagnostic::error(Code::Attribute, message).at(attribute.span);
        return Err(error
            .help("declare a `LocalRootSignature` or a `GlobalRootSignature`")
            .into());
    }
    let mut sizes = [0; 2];
    for ((&role, parameter), size) in roles.iter().zip(&function.parameters).zip(&mut sizes) {
        let span = function.locals[parameter.local].span;
        let is_data = matches!(parameter.ty, Type::Struct(_))
            && !types.holds_objects(parameter.ty)
            && types.components(parameter.ty) > 0;
        if !is_data || parameter.direction != role.direction() {
            return misdeclared(span);
        }
        if role == Role::Payload {
            require_payload_qualifiers(unit, parameter.ty, span)?;
        }
        *size = unit.scalar_layout.size(types, parameter.ty) as u32;
    }
    [entry.payload_bytes, entry.attribute_bytes] = sizes;
    Ok(())
}

/// Where access qualifiers count, every payload must have them.
pub fn require_payload_qualifiers(unit: &Unit, payload: Type, span: Span) -> Result<()> {
    match payload {
        Type::Struct(id)
            if unit.options.has_payload_qualifiers() && unit.program.payloads[id].is_none() =>
        {
            let name = unit.program.types.name(payload);
            let message = format!(
                "the payload must be declared as `struct [raypayload] {name}`, with `read` and \
                 `write` on each field"
            );
            fail(Code::Attribute, span, message)
        }
        _ => Ok(()),
    }
}

/// Writes `!dx.dxrPayloadAnnotations` for the payloads that the code uses.
pub fn annotate_payloads(unit: &Unit, module: &mut Module) {
    // The tag of the list, and that of a field's access.
    let tag = Some(module.md_i32(0));
    let mut operands = vec![tag];
    for (id, masks) in unit.program.payloads.iter() {
        let (Some(masks), Some(&ty)) = (masks, unit.structs.get(&(id, false))) else {
            continue;
        };
        let field = |&mask: &u32| {
            let mask = Some(module.md_i32(mask));
            Some(module.metadata.node(&[tag, mask]))
        };
        let fields: Vec<_> = masks.iter().map(field).collect();
        let subject = module.const_undef(ty);
        operands.extend([module.md_constant(subject), module.metadata.node(&fields)].map(Some));
    }
    if operands.len() > 1 && unit.options.has_payload_qualifiers() {
        let list = module.metadata.node(&operands);
        module.set_named_metadata(names::PAYLOAD_ANNOTATIONS, vec![list]);
    }
}
