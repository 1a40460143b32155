//! Commands and flags as data, and the one parser that reads any of them.

use std::ffi::{OsStr, OsString};

use lexopt::Arg;

use super::COMMANDS;
use super::session::{Failure, Outcome, Session};
use crate::spelling::nearest;

pub struct Command {
    pub name: &'static str,
    /// What follows the name in the usage line.
    pub usage: &'static str,
    /// One line for the list of commands.
    pub summary: &'static str,
    pub flags: &'static [&'static Flag],
    /// Whole command lines, less the program's name.
    pub examples: &'static [&'static str],
    pub run: fn(&Arguments, &mut Session) -> Outcome,
}

impl Command {
    pub fn all_flags(&self) -> impl Iterator<Item = &'static Flag> {
        self.flags.iter().copied().chain([&ERROR_FORMAT, &HELP])
    }
}

pub struct Flag {
    /// The long name, without dashes.
    pub name: &'static str,
    pub short: Option<char>,
    /// Empty for a switch. Otherwise a placeholder, or the only values allowed, as `a|b`.
    pub value: &'static str,
    pub help: &'static str,
}

impl Flag {
    pub const fn switch(name: &'static str, help: &'static str) -> Flag {
        Flag::valued(name, "", help)
    }

    pub const fn valued(name: &'static str, value: &'static str, help: &'static str) -> Flag {
        Flag { name, short: None, value, help }
    }

    pub const fn short(self, letter: char) -> Flag {
        Flag { short: Some(letter), ..self }
    }
}

pub static OUTPUT: Flag = Flag::valued("output", "FILE", "Where to write; - is standard output").short('o');
pub static JSON: Flag = Flag::switch("json", "Print JSON instead of a table");
static ERROR_FORMAT: Flag = Flag::valued("error-format", "human|json", "How diagnostics go to standard error");
static HELP: Flag = Flag::switch("help", "Print this help").short('h');

pub enum Request {
    Help(Option<&'static Command>),
    Version,
    Run(Arguments),
}

/// A command line that names a known command and only its flags.
pub struct Arguments {
    pub command: &'static Command,
    files: Vec<OsString>,
    flags: Vec<(&'static Flag, OsString)>,
}

impl Arguments {
    /// The input of a command that takes one.
    pub fn file(&self) -> Outcome<&OsStr> {
        match self.files()? {
            [file] => Ok(file),
            files => Err(self.misuse(format!("`{}` takes one input file, not {}", self.command.name, files.len()))),
        }
    }

    /// The inputs of a command that takes one or more.
    pub fn files(&self) -> Outcome<&[OsString]> {
        if self.files.is_empty() {
            return Err(self.misuse("no input file is named; `-` is standard input"));
        }
        Ok(&self.files)
    }

    pub fn has(&self, flag: &Flag) -> bool {
        self.path(flag).is_some()
    }

    /// The flag's value. Of several, the last counts.
    pub fn path(&self, flag: &Flag) -> Option<&OsStr> {
        self.flags.iter().rfind(|(given, _)| given.name == flag.name).map(|(_, value)| &**value)
    }

    pub fn text(&self, flag: &Flag) -> Option<&str> {
        self.path(flag)?.to_str()
    }

    /// The items of a flag that takes a list with commas, and may be repeated.
    pub fn list(&self, flag: &Flag) -> Vec<&str> {
        let values = self.flags.iter().filter(|(given, _)| given.name == flag.name);
        values.filter_map(|(_, value)| value.to_str()).flat_map(list_items).collect()
    }

    /// The value of a flag that the command cannot do without.
    pub fn required(&self, flag: &Flag) -> Outcome<&OsStr> {
        let missing = || self.misuse(["`", self.command.name, "` needs --", flag.name, " ", flag.value].concat());
        self.path(flag).ok_or_else(missing)
    }

    /// The flag's value as `read` understands it. `expected` says in words what `read` takes.
    pub fn parsed<T>(&self, flag: &Flag, expected: &str, read: fn(&str) -> Option<T>) -> Outcome<Option<T>> {
        self.text(flag).map(|text| read(text).ok_or_else(|| self.bad_value(flag, expected, text))).transpose()
    }

    /// A fault in the command line, with the usage line as its remedy.
    pub fn misuse(&self, message: impl Into<String>) -> Failure {
        let Command { name, usage, .. } = *self.command;
        Failure::usage(message, ["usage: dxil-prep ", name, " ", usage, " (--help lists the options)"].concat())
    }

    fn bad_value(&self, flag: &Flag, expected: &str, found: &str) -> Failure {
        self.misuse(["--", flag.name, " takes ", expected, ", not `", found, "`"].concat())
    }

    fn unknown_flag(&self, dashes: &str, name: &str) -> Failure {
        let message = ["`", self.command.name, "` has no option ", dashes, name].concat();
        match nearest(name, &mut self.command.all_flags().map(|flag| flag.name)).filter(|_| name.len() > 1) {
            Some(meant) => Failure::usage(message, ["did you mean --", meant, "?"].concat()),
            None => self.misuse(message),
        }
    }

    fn read_value(&self, flag: &Flag, parser: &mut lexopt::Parser) -> Outcome<OsString> {
        if flag.value.is_empty() {
            return Ok(OsString::new());
        }
        let value = parser.value().map_err(|_| self.misuse(["--", flag.name, " needs ", flag.value].concat()))?;
        let text = value.to_string_lossy();
        if flag.value.contains('|') && !flag.value.split('|').any(|choice| choice == text) {
            return Err(self.bad_value(flag, flag.value, &text));
        }
        let is_path = matches!(flag.value, "FILE" | "DIR");
        if (is_path && text.is_empty()) || (text.starts_with("--") && text.len() > 2) {
            return Err(self.bad_value(flag, flag.value, &text));
        }
        Ok(if is_path { value } else { text.into_owned().into() })
    }
}

pub fn parse(words: Vec<OsString>) -> Outcome<Request> {
    let mut words = words.into_iter();
    let Some(first) = words.next() else {
        return Err(Failure::usage("no command is given", "`dxil-prep --help` lists the commands"));
    };
    let command = match &*first.to_string_lossy() {
        "--version" | "-V" => return Ok(Request::Version),
        "--help" | "-h" | "help" => {
            return Ok(Request::Help(words.next().map(|name| find_command(&name.to_string_lossy())).transpose()?));
        }
        name => find_command(name)?,
    };
    let mut arguments = Arguments { command, files: Vec::new(), flags: Vec::new() };
    let mut parser = lexopt::Parser::from_args(words.map(|word| with_two_dashes(word, command)));
    loop {
        // A value after a switch is the only fault that `next` finds.
        let flag = match parser.next().map_err(|_| arguments.misuse("a value is given to an option that takes none"))? {
            None => return Ok(Request::Run(arguments)),
            Some(Arg::Value(file)) => {
                arguments.files.push(file);
                continue;
            }
            Some(Arg::Long(name)) => {
                command.all_flags().find(|flag| flag.name == name).ok_or_else(|| arguments.unknown_flag("--", name))?
            }
            Some(Arg::Short(letter)) => (command.all_flags().find(|flag| flag.short == Some(letter)))
                .ok_or_else(|| arguments.unknown_flag("-", letter.encode_utf8(&mut [0; 4])))?,
        };
        if flag.name == HELP.name {
            return Ok(Request::Help(Some(command)));
        }
        let value = arguments.read_value(flag, &mut parser)?;
        arguments.flags.push((flag, value));
    }
}

/// Looked for before parsing, since a fault in the command line is reported in that format too.
pub fn asks_for_json_errors(words: &[OsString]) -> bool {
    let is = |word: &OsString, name: &str| word.to_str().is_some_and(|word| word.trim_start_matches('-') == name);
    words.iter().any(|word| is(word, "error-format=json"))
        || words.windows(2).any(|pair| is(&pair[0], ERROR_FORMAT.name) && pair[1] == "json")
}

/// LLVM's tools take long options after one dash, as in `-passes=a,b`.
fn with_two_dashes(word: OsString, command: &Command) -> OsString {
    let name = word.to_str().and_then(|word| word.strip_prefix('-')?.split('=').next());
    if !command.all_flags().any(|flag| Some(flag.name) == name) {
        return word;
    }
    let mut long = OsString::from("-");
    long.push(word);
    long
}

fn find_command(name: &str) -> Outcome<&'static Command> {
    COMMANDS.iter().copied().find(|command| command.name == name).ok_or_else(|| {
        let remedy = match nearest(name, &mut COMMANDS.iter().map(|command| command.name)) {
            _ if name.ends_with(".ll") => ["to compile it: dxil-prep compile ", name, " -o shader.dxil"].concat(),
            _ if name.starts_with('-') => "options come after the command; `dxil-prep --help` lists both".into(),
            Some(meant) => ["did you mean `", meant, "`?"].concat(),
            None => "`dxil-prep --help` lists the commands".into(),
        };
        Failure::usage(["there is no command `", name, "`"].concat(), remedy)
    })
}

/// The items of a list with commas.
pub fn list_items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

/// The major and minor of a version such as `1.8`.
pub fn parse_version(text: &str) -> Option<(u32, u32)> {
    text.split_once('.').and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()))
}
