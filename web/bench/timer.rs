//! Compiles the jobs of a JSON file through the library, and prints each one's processor time in
//! seconds. `timer.py` does the same with DXC.

use std::error::Error;
use std::fs;

use cpu_time::ProcessTime;
use dxil_prep::{Edition, Includes, MatrixOrder, Options};
use serde_json::Value;

/// The options are those of the JavaScript package.
fn options_of(job: &Value) -> Options {
    let given = &job["options"];
    let text = |key: &str| given[key].as_str().map(String::from);
    let mut options = Options::default();
    options.path = job["path"].as_str().map(String::from);
    options.includes = Includes::from_fn(|path| fs::read_to_string(path).ok());
    options.profile = text("profile");
    options.entry = text("entry");
    options.hlsl_version = text("hlslVersion")
        .and_then(|name| Edition::from_name(&name))
        .unwrap_or_default();
    options.enable_16bit_types = given["enable16bitTypes"] == true;
    options.ieee_strict = given["ieeeStrict"] == true;
    options.exports_by_default = given["exportsByDefault"] == true;
    options.auto_binding_space = given["autoBindingSpace"].as_u64().map(|space| space as u32);
    if given["matrixOrder"] == "row-major" {
        options.matrix_order = MatrixOrder::RowMajor;
    }
    for (name, value) in given["defines"].as_object().into_iter().flatten() {
        options
            .defines
            .push((name.clone(), value.as_str().unwrap_or("1").into()));
    }
    options
}

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).ok_or("usage: timer JOBS.json")?;
    let jobs: Vec<Value> = serde_json::from_str(&fs::read_to_string(file)?)?;
    let mut times = Vec::new();
    for job in &jobs {
        let source = fs::read(job["path"].as_str().ok_or("a job needs a path")?)?;
        let options = options_of(job);
        let start = ProcessTime::now();
        let is_compiled = match job["options"]["emit"] == "hlsl" {
            true => dxil_prep::translate(&source, &options).is_ok(),
            false => dxil_prep::compile_bytes(&source, &options).is_ok(),
        };
        times.push(is_compiled.then(|| start.elapsed().as_secs_f64()));
    }
    println!("{}", serde_json::to_string(&times)?);
    Ok(())
}
