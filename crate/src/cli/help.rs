//! The text of `--help`, made from the tables of commands and flags.

use super::{COMMANDS, Command};

/// Where the second column starts.
const COLUMN: usize = 32;

pub fn overview() -> String {
    let mut text = String::from(
        "Compiles LLVM IR text to a signed DXIL container, without LLVM.\n\n\
         Usage: dxil-prep COMMAND [OPTIONS]\n\nCommands:\n",
    );
    for command in COMMANDS {
        row(&mut text, command.name, command.summary, 18);
    }
    text + "\n`dxil-prep COMMAND --help` lists a command's options, and `dxil-prep --version` gives the version.\n\
            The file name - is standard input or output.\n\
            Exit status: 0 done, 1 the input is faulty, 2 the command is.\n"
}

pub fn of_command(command: &Command) -> String {
    let Command { name, usage, summary, .. } = *command;
    let mut text = [summary, ".\n\nUsage: dxil-prep ", name, " ", usage, " [OPTIONS]\n\nOptions:\n"].concat();
    for flag in command.all_flags() {
        let short = flag.short.map(|letter| format!("-{letter}, ")).unwrap_or_default();
        row(&mut text, [&short, "--", flag.name, " ", flag.value].concat().trim_end(), flag.help, COLUMN);
    }
    text.push_str("\nExamples:\n");
    for example in command.examples {
        text.extend(["  dxil-prep ", example, "\n"]);
    }
    text
}

pub fn row(text: &mut String, left: &str, right: &str, column: usize) {
    let gap = match column.checked_sub(left.len() + 4) {
        Some(spare) => " ".repeat(spare + 2),
        None => ["\n", &" ".repeat(column)].concat(),
    };
    text.extend(["  ", left, &gap, right, "\n"]);
}
