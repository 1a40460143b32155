//! The native `dxil-prep`: the library's command line, over real files and threads.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{panic, thread};

use dxil_prep::cli::{self, FileId, Host, Job, Report};
use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use same_file::Handle;

fn main() -> ExitCode {
    // The library makes an error of a panic in naga, which is then reported like any other.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if thread::current().name() != Some(translator::THREAD_NAME) {
            report(info);
        }
    }));
    cli::main(command_line(), &System).into()
}

/// The words after the program's name. A program that is named `dxc` runs that command.
fn command_line() -> Vec<OsString> {
    let mut words = std::env::args_os();
    let program = PathBuf::from(words.next().unwrap_or_default());
    let is_dxc = program
        .file_stem()
        .is_some_and(|name| name.eq_ignore_ascii_case("dxc"));
    let command = is_dxc.then(|| "dxc".into());
    command.into_iter().chain(words).collect()
}

struct System;

impl Host for System {
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, String> {
        let source: Box<dyn Read> = if path == "-" {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path).map_err(reason)?)
        };
        let mut bytes = Vec::new();
        source
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(reason)?;
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        match write_output(path, bytes) {
            // A reader such as `head` has all that it wanted.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.map_err(reason),
        }
    }

    fn write_error(&self, text: &str) {
        // There is nowhere left to report a failure.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    fn create_directory(&self, path: &Path) -> Result<(), String> {
        fs::create_dir_all(path).map_err(reason)
    }

    fn file_id(&self, path: &Path) -> Option<FileId> {
        let handle = if path == "-" {
            Handle::stdin().ok()?
        } else {
            regular_file(path)?
        };
        // An id must not hold its file open, since a command may have thousands of inputs.
        let mut hasher = DefaultHasher::new();
        handle.hash(&mut hasher);
        Some(FileId(hasher.finish().to_string()))
    }

    fn output_is_terminal(&self) -> bool {
        io::stdout().is_terminal()
    }

    fn run_all(&self, count: usize, job: &Job) -> Vec<Report> {
        if count == 1 {
            return vec![job(self, 0)];
        }
        let progress = ProgressBar::new(count as u64).with_finish(ProgressFinish::AndClear);
        (0..count)
            .into_par_iter()
            .map(|index| job(self, index))
            .inspect(|_| progress.inc(1))
            .collect()
    }
}

/// Opens `path` only if it is a regular file, since opening a pipe could block.
fn regular_file(path: &Path) -> Option<Handle> {
    if !path.is_file() {
        return None;
    }
    Handle::from_path(path).ok()
}

fn write_output(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let is_behind =
        |stream: io::Result<Handle>| stream.is_ok_and(|stream| regular_file(path) == Some(stream));
    if path == "-" || is_behind(Handle::stdout()) {
        io::stdout().write_all(bytes)?;
        io::stdout().flush()
    } else if is_behind(Handle::stderr()) {
        io::stderr().write_all(bytes)
    } else if names_descriptor(path) || (path.exists() && !path.is_file()) {
        File::options().append(true).open(path)?.write_all(bytes)
    } else {
        replace_file(path, bytes)
    }
}

/// Whether `path` stands for a descriptor that the shell has opened, as `/dev/fd/3` does.
fn names_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

/// Writes beside the file and renames, so that no reader ever sees half of it. A link stays a link.
fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let directory = target.parent().unwrap_or(&target);
    let mut temporary = tempfile::Builder::new()
        .prefix(".dxil-prep-")
        .make_in(directory, |name| File::create_new(name))?;
    temporary.as_file_mut().write_all(bytes)?;
    if let Ok(old) = fs::metadata(&target) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.persist(target)?;
    Ok(())
}

/// The system's words, less the error number.
fn reason(error: io::Error) -> String {
    let mut text = error.to_string();
    text.truncate(text.find(" (os error").unwrap_or(text.len()));
    text
}
