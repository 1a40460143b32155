//! Microsoft's validator, from the library that `DXCOMPILER` names. `tests/cases` uses it too.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use libtest_mimic::{Completion, Failed, Trial};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/conformance/dxc.py");

/// A signed container, and a name for it that can be a file's.
pub type Named = (String, Vec<u8>);

/// The test that the validator accepts all the containers. One test serves them all, since loading
/// the library takes longer than validating. It is ignored if there is no library.
pub fn trial(containers: impl FnOnce() -> Vec<Named> + Send + 'static) -> Trial {
    Trial::ignorable_test("microsoft-validator", || {
        if env::var_os("DXCOMPILER").is_none() {
            let reason = "DXCOMPILER does not name libdxcompiler";
            return Ok(Completion::ignored_with(reason));
        }
        validate(&containers())?;
        Ok(Completion::Completed)
    })
}

fn validate(containers: &[Named]) -> Result<(), Failed> {
    if containers.is_empty() {
        return Err("there is no container to validate".into());
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_CRATE_NAME"));
    fs::create_dir_all(&folder)?;

    let mut python = Command::new(if cfg!(windows) { "python" } else { "python3" });
    python.args([SCRIPT, "validate"]).current_dir(&folder);
    for (name, container) in containers {
        let file = format!("{name}.dxil");
        fs::write(folder.join(&file), container)?;
        python.arg(file);
    }
    let output = python
        .output()
        .map_err(|error| format!("Microsoft's validator is called through Python: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    let folder = folder.display();
    Err(format!("in {folder}, {}:\n{stdout}{stderr}", output.status).into())
}
