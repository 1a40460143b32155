//! The command line over the files and streams that `web/package/system.ts` gives it.

use std::ffi::{OsStr, OsString};

use wasm_bindgen::prelude::*;

use super::heap;
use super::values::{Thrown, strings};
use crate::cli::{self, Host, Job, Report};

const PIECE_BYTES: usize = 256 << 10;

#[wasm_bindgen]
extern "C" {
    /// Its methods throw the system's reason, as a string.
    pub type System;

    #[wasm_bindgen(method, catch)]
    fn open(this: &System, path: &str) -> Thrown<u32>;

    /// Zero for a stream.
    #[wasm_bindgen(method, catch)]
    fn size(this: &System, descriptor: u32) -> Thrown<f64>;

    #[wasm_bindgen(method, catch, js_name = readInto)]
    fn read_into(this: &System, descriptor: u32, room: &mut [u8]) -> Thrown<usize>;

    #[wasm_bindgen(method, catch)]
    fn close(this: &System, descriptor: u32) -> Thrown<()>;

    #[wasm_bindgen(method, catch, js_name = write)]
    fn write_file(this: &System, path: &str, bytes: &[u8]) -> Thrown<()>;

    #[wasm_bindgen(method, js_name = writeError)]
    fn write_message(this: &System, text: &str);

    #[wasm_bindgen(method, catch, js_name = createDirectory)]
    fn make_directory(this: &System, path: &str) -> Thrown<()>;

    #[wasm_bindgen(method, js_name = resolve)]
    fn real_path(this: &System, path: &str) -> Option<String>;

    #[wasm_bindgen(method, js_name = isTerminal)]
    fn is_terminal(this: &System, descriptor: u32) -> bool;
}

fn reason(thrown: JsValue) -> String {
    thrown.as_string().unwrap_or_default()
}

impl System {
    /// Reads in pieces, so that JavaScript holds no second copy of a large file.
    fn read_past(&self, descriptor: u32, limit: usize) -> Thrown<Vec<u8>> {
        let known = self.size(descriptor)? as usize;
        // Pages that are never written cost nothing, so a stream can have all the room at once.
        let mut bytes = Vec::with_capacity(if known == 0 { limit } else { known.min(limit) } + PIECE_BYTES);
        let mut piece = vec![0; PIECE_BYTES];
        while bytes.len() <= limit
            && let length @ 1.. = self.read_into(descriptor, &mut piece)?
        {
            bytes.extend_from_slice(&piece[..length]);
        }
        bytes.shrink_to_fit();
        Ok(bytes)
    }
}

impl Host for System {
    fn read(&self, path: &OsStr, limit: usize) -> Result<Vec<u8>, String> {
        let descriptor = self.open(&path.to_string_lossy()).map_err(reason)?;
        let (bytes, closed) = (self.read_past(descriptor, limit), self.close(descriptor));
        closed.and(bytes).inspect(|bytes| heap::prepare_for(bytes)).map_err(reason)
    }

    fn write(&self, path: &OsStr, bytes: &[u8]) -> Result<(), String> {
        self.write_file(&path.to_string_lossy(), bytes).map_err(reason)
    }

    fn write_error(&self, text: &str) {
        self.write_message(text);
    }

    fn create_directory(&self, path: &OsStr) -> Result<(), String> {
        self.make_directory(&path.to_string_lossy()).map_err(reason)
    }

    fn resolve(&self, path: &OsStr) -> Option<OsString> {
        self.real_path(&path.to_string_lossy()).map(Into::into)
    }

    fn output_is_terminal(&self) -> bool {
        self.is_terminal(1)
    }

    fn run_all(&self, count: usize, job: &Job) -> Vec<Report> {
        let shows_progress = count > 1 && self.is_terminal(2);
        let run = |index| {
            let report = job(self, index);
            if shows_progress {
                self.write_message(&cli::progress_bar(index + 1, count));
            }
            report
        };
        (0..count).map(run).collect()
    }
}

/// Runs the command line, and gives its exit status.
#[wasm_bindgen(js_name = commandLine)]
pub fn command_line(words: JsValue, system: &System) -> Thrown<u8> {
    Ok(cli::main(strings("words", words)?.into_iter().map(Into::into).collect(), system))
}
