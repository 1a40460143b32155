//! Finished DXIL as text for people to edit, with comments that say what its numbers stand for.
//!
//! ```text
//! %3 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(...)  ; CBufferLoadLegacy(handle,regIndex)  Frame
//! %4 = extractvalue %dx.types.CBufRet.f32 %3, 1  ; Frame.eye.y
//! ```

use dxil::analysis::handles::Handles;
use dxil::{DxOp, Program, SignatureElement};
use ir::{Body, InstId, Module, Value, text};
use source::Result;

use super::members::MemberNames;
use super::resource_table::table_of;
use crate::signatures::operations::signature_of;

const COLUMNS: [char; 4] = ['x', 'y', 'z', 'w'];

/// The module as text. If its metadata cannot be read, nothing can be named, so it has no comments.
pub fn commented(module: &Module) -> Result<String> {
    let Ok(program) = Program::read(module) else {
        return text::print(module);
    };
    let handles = Handles::new(module, &program);
    let commenter = Commenter {
        module,
        program: &program,
        handles: &handles,
        members: MemberNames::new(module, &program, &handles),
    };
    let code = text::print_commented(module, &|body, inst| commenter.comment(body, inst))?;
    if program.all_resources().next().is_none() {
        return Ok(code);
    }
    Ok(table_of(&program.resources) + &code)
}

struct Commenter<'a> {
    module: &'a Module,
    program: &'a Program,
    handles: &'a Handles<'a>,
    members: MemberNames<'a>,
}

impl Commenter<'_> {
    fn comment(&self, body: &Body, inst: InstId) -> Option<String> {
        let Some((op, arguments)) = self.handles.call(body, inst.into()) else {
            return self.members.loaded(body, inst.into());
        };
        let parameters = op.class().parameters().iter();
        let names: Vec<_> = parameters.map(|parameter| parameter.name).collect();
        let mut comment = format!("{}({})", op.name(), names.join(","));

        let mut subjects = self.members.stored(body, op, arguments);
        if subjects.is_empty() {
            // A call that makes a handle names its resource, and so does one that takes the handle.
            let handles = std::iter::once(inst.into()).chain(arguments.iter().copied());
            subjects.extend(handles.filter_map(|handle| self.resource_name(body, handle)));
            subjects.dedup();
        }
        subjects.extend(self.semantic(op, arguments));
        if !subjects.is_empty() {
            comment += &format!("  {}", subjects.join(", "));
        }
        Some(comment)
    }

    fn resource_name(&self, body: &Body, handle: Value) -> Option<String> {
        let resource = self.handles.bound_resource(body, handle)?;
        (!resource.name.is_empty()).then(|| resource.name.clone())
    }

    /// The semantic and the column that a call reads or writes, such as `TEXCOORD1.y`.
    fn semantic(&self, op: DxOp, arguments: &[Value]) -> Option<String> {
        let &[id, row, column, ..] = arguments else {
            return None;
        };
        let number = |value| usize::try_from(self.module.as_int(value)?).ok();
        let elements = self.program.entry()?.signature(signature_of(op)?);
        let SignatureElement { name, indices, .. } = elements.get(number(id)?)?;
        let column = COLUMNS.get(number(column)?)?;
        Some(match number(row).and_then(|row| indices.get(row)) {
            Some(index) => format!("{name}{index}.{column}"),
            None => format!("{name}[].{column}"),
        })
    }
}
