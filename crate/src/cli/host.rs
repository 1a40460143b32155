//! What the command line needs from the system around it.

use std::path::Path;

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

/// Equal for all the paths that lead to one file.
#[derive(PartialEq, Eq, Hash)]
pub struct FileId(pub String);

/// Files and standard streams. An error is the system's reason, such as "No such file or
/// directory".
pub trait Host {
    /// Reads a file, or standard input for `-`. It may stop once it has more than `limit` bytes.
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, String>;

    /// Replaces a file whole, or leaves it untouched. `-` is standard output, where a closed pipe
    /// is no error.
    ///
    /// A device, a pipe or a file that the shell has opened, as behind `/dev/stdout`, is written to
    /// and not replaced.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String>;

    /// Writes to standard error.
    fn write_error(&self, text: &str);

    /// Makes a directory and its parents, unless they exist.
    fn create_directory(&self, path: &Path) -> Result<(), String>;

    /// The regular file at `path`, if there is one. For `-` it is the file that standard input is
    /// read from.
    fn file_id(&self, path: &Path) -> Option<FileId>;

    /// Whether standard output is a terminal.
    fn output_is_terminal(&self) -> bool;

    /// Runs `job` for each index below `count`, at the same time if it can, and returns the reports
    /// in order.
    fn run_all(&self, count: usize, job: &Job) -> Vec<Report>;
}

/// The path that stands for standard input or output.
pub const STANDARD_STREAM: &str = "-";

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == STANDARD_STREAM
}
