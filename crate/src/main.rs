//! The native `dxil-prep`: the library's command line, over real files and threads.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::{self, ExitCode};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use dxil_prep::cli::{self, Host, Job, Report};

fn main() -> ExitCode {
    cli::main(std::env::args_os().skip(1).collect(), &System).into()
}

struct System;

impl Host for System {
    fn read(&self, path: &OsStr, limit: usize) -> Result<Vec<u8>, String> {
        read_at_most(path, limit as u64 + 1).map_err(reason)
    }

    fn write(&self, path: &OsStr, bytes: &[u8]) -> Result<(), String> {
        let written = if path == "-" {
            io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
        } else {
            replace_file(path.as_ref(), bytes)
        };
        // A reader such as `head` has all that it wanted.
        written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(reason(error)) })
    }

    fn write_error(&self, text: &str) {
        // There is nowhere left to report a failure.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    fn create_directory(&self, path: &OsStr) -> Result<(), String> {
        fs::create_dir_all(path).map_err(reason)
    }

    fn resolve(&self, path: &OsStr) -> Option<OsString> {
        fs::canonicalize(path).ok().map(Into::into)
    }

    fn output_is_terminal(&self) -> bool {
        io::stdout().is_terminal()
    }

    fn run_all(&self, count: usize, job: &Job) -> Vec<Report> {
        if count == 1 {
            return vec![job(self, 0)];
        }
        let reports: Vec<OnceLock<Report>> = (0..count).map(|_| OnceLock::new()).collect();
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let shows_progress = io::stderr().is_terminal();
        let work = || {
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(report) = reports.get(index) else { break };
                report.get_or_init(|| job(self, index));
                if shows_progress {
                    // The lock keeps the counts in order.
                    let _lock = io::stderr().lock();
                    self.write_error(&cli::progress_bar(done.fetch_add(1, Relaxed) + 1, count));
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..thread::available_parallelism().map_or(1, usize::from).min(count) {
                // If the system has no thread to spare, the others do this one's share.
                let _ = thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work);
            }
            work();
        });
        reports.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}

fn read_at_most(path: &OsStr, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path == "-" {
        io::stdin().take(limit).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        bytes.try_reserve_exact(file.metadata()?.len().min(limit) as usize)?;
        file.take(limit).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Writes beside the file and renames, so that no reader ever sees half of it.
fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    static TEMPORARIES: AtomicUsize = AtomicUsize::new(0);
    let existing = fs::metadata(path).ok();
    let target = match &existing {
        // A device or a pipe, such as /dev/null, must stay what it is.
        Some(metadata) if !metadata.is_file() => return fs::write(path, bytes),
        Some(_) => &fs::canonicalize(path)?,
        None => path,
    };
    let name = format!(".dxil-prep-{}-{}.tmp", process::id(), TEMPORARIES.fetch_add(1, Relaxed));
    let temporary = target.with_file_name(name);
    let mut file = File::create_new(&temporary)?;
    let written =
        file.write_all(bytes).and_then(|()| existing.map_or(Ok(()), |old| file.set_permissions(old.permissions())));
    drop(file);
    written.and_then(|()| fs::rename(&temporary, target)).inspect_err(|_| {
        let _ = fs::remove_file(&temporary);
    })
}

/// The system's words, less the error number.
fn reason(error: io::Error) -> String {
    let mut text = error.to_string();
    text.truncate(text.find(" (os error").unwrap_or(text.len()));
    text
}
