//! The command line over the files and streams that `web/package/system.ts` gives it.

// JavaScript calls `commandLine`, since wasm's `main` could take no arguments.
#![no_main]

use std::ffi::OsString;
use std::path::Path;

use dxil_prep::cli::{self, FileId, Host, Job, Report};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    /// Its methods do what those of [`Host`] do. They throw the system's reason, as a string.
    pub type System;

    #[wasm_bindgen(method, catch, js_name = read)]
    fn js_read(this: &System, path: &str, limit: usize) -> Result<Vec<u8>, JsValue>;

    #[wasm_bindgen(method, catch, js_name = write)]
    fn js_write(this: &System, path: &str, bytes: &[u8]) -> Result<(), JsValue>;

    #[wasm_bindgen(method, js_name = writeError)]
    fn js_write_error(this: &System, text: &str);

    #[wasm_bindgen(method, catch, js_name = createDirectory)]
    fn js_create_directory(this: &System, path: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(method, js_name = fileId)]
    fn js_file_id(this: &System, path: &str) -> Option<String>;

    #[wasm_bindgen(method, js_name = outputIsTerminal)]
    fn js_output_is_terminal(this: &System) -> bool;

    #[wasm_bindgen(method, js_name = showProgress)]
    fn js_show_progress(this: &System, done: usize, count: usize);
}

fn reason(thrown: JsValue) -> String {
    thrown.as_string().unwrap_or_default()
}

impl Host for System {
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, String> {
        self.js_read(&path.to_string_lossy(), limit).map_err(reason)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        self.js_write(&path.to_string_lossy(), bytes)
            .map_err(reason)
    }

    fn write_error(&self, text: &str) {
        self.js_write_error(text);
    }

    fn create_directory(&self, path: &Path) -> Result<(), String> {
        self.js_create_directory(&path.to_string_lossy())
            .map_err(reason)
    }

    fn file_id(&self, path: &Path) -> Option<FileId> {
        self.js_file_id(&path.to_string_lossy()).map(FileId)
    }

    fn output_is_terminal(&self) -> bool {
        self.js_output_is_terminal()
    }

    fn run_all(&self, count: usize, job: &Job) -> Vec<Report> {
        let mut reports = Vec::new();
        for index in 0..count {
            reports.push(job(self, index));
            self.js_show_progress(reports.len(), count);
        }
        reports
    }
}

/// Runs the command line, and gives its exit status.
#[wasm_bindgen(js_name = commandLine)]
pub fn command_line(words: Vec<String>, system: &System) -> u8 {
    cli::main(words.into_iter().map(OsString::from).collect(), system)
}
