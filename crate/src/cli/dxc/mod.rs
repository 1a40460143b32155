//! `dxc`: the command line of Microsoft's compiler, for build scripts that were written for it.

mod command;
mod debug;
mod flags;
mod other_flags;
mod parse;
mod products;
mod request;
mod response_files;
mod warnings;

pub use command::Dxc;
