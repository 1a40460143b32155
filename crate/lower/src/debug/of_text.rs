//! Debug information for LLVM text that has none: each instruction's own line.

use ir::Module;
use ir::debug::with_location;
use source::{Result, Sources, Span};

use super::finish::finish;

/// `name` is what the text is called.
pub fn locate_in_text(module: &mut Module, sources: &Sources, name: &str) -> Result<()> {
    ir::debug::strip(module);
    let file = module.debug_file(name);
    module.add_compile_unit(file);
    module.edit_bodies(&mut |builder| {
        let module = &mut *builder.module;
        let name = module.function_name(builder.function).into_owned();
        let line = sources.line(module.functions[builder.function].header.span);
        let subprogram = module.debug_subprogram(&name, file, line, &[None]);
        for inst in builder.body.inst_list() {
            let span = builder.body[inst].span;
            if span != Span::NONE {
                let (line, column) = (sources.line(span), sources.byte_column(span));
                let location = module.debug_location(line, column, subprogram);
                builder
                    .body
                    .set_span(inst, with_location(span, Some(location)));
            }
        }
        Ok(())
    })?;
    if module.has_typed_pointers {
        // The pipeline takes the debug information of finished DXIL for finished too.
        finish(module)?;
    }
    Ok(())
}
