//! `print<dxil-metadata>`: lists the versions, the stage and the entry points.

use dxil::shader_info::stated_validator_version;
use ir::Module;
use source::Result;

use crate::context::Context;
use crate::translate_metadata;

pub fn metadata(module: &mut Module, context: &mut Context) -> Result<()> {
    let program = translate_metadata::describe(module)?;
    let validator = match stated_validator_version(module)? {
        Some(version) => version.to_string(),
        None => "0".into(),
    };
    let report = &mut context.report;
    *report += &format!("Shader Model Version : 6.{}\n", program.model.minor);
    *report += &format!("DXIL Version : {}\n", program.dxil_version);
    *report += &format!("Target Shader Stage : {}\n", program.model.stage.name());
    *report += &format!("Validator Version : {validator}\n");
    for entry in &program.entries {
        let [x, y, z] = entry.threads;
        *report += &format!(" {}\n", entry.name);
        *report += &format!("  Function Shader Stage : {}\n", entry.stage.name());
        *report += &format!("  NumThreads: {x},{y},{z}\n");
    }
    Ok(())
}
