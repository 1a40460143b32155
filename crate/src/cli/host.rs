//! What the command line needs from the system around it.

use std::ffi::{OsStr, OsString};

/// The work on one of many inputs, by its index.
pub type Job<'a> = dyn Fn(&dyn Host, usize) -> Report + Sync + 'a;

/// How some work ended.
#[derive(Default)]
pub struct Report {
    /// The exit status.
    pub status: u8,
    /// The text for standard error.
    pub messages: String,
}

/// Files and standard streams. An error is the system's reason, such as "No such file or directory".
pub trait Host {
    /// Reads a file, or standard input for `-`. It may stop once it has more than `limit` bytes.
    fn read(&self, path: &OsStr, limit: usize) -> Result<Vec<u8>, String>;

    /// Replaces a file whole, or leaves it untouched. `-` is standard output, where a closed pipe is no error.
    fn write(&self, path: &OsStr, bytes: &[u8]) -> Result<(), String>;

    /// Writes to standard error.
    fn write_error(&self, text: &str);

    /// Makes a directory and its parents, unless they exist.
    fn create_directory(&self, path: &OsStr) -> Result<(), String>;

    /// The absolute path of an existing file, with links resolved.
    fn resolve(&self, path: &OsStr) -> Option<OsString>;

    /// Whether standard output is a terminal.
    fn output_is_terminal(&self) -> bool;

    /// Runs `job` for each index below `count`, at the same time if it can, and returns the reports in order.
    fn run_all(&self, count: usize, job: &Job) -> Vec<Report>;
}

/// The bar as it overwrites itself on a terminal. The last one wipes the line.
pub fn progress_bar(done: usize, count: usize) -> String {
    const WIDTH: usize = 40;
    let bar = format!("[{:WIDTH$}] {done}/{count}", "#".repeat(done * WIDTH / count));
    format!("\r{}\r", if done == count { " ".repeat(bar.len()) } else { bar })
}
