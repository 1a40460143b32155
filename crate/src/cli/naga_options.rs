//! The flags for WGSL, GLSL and SPIR-V.

use std::path::Path;

use clap::Args;

use super::failure::Outcome;
use super::options::{list_items, one_of};
use super::session::Session;
use crate::{BindingMap, Bindings, Check, EntryStage, Options};

const STAGES: [&str; 7] = [
    "vertex",
    "pixel",
    "fragment",
    "compute",
    "mesh",
    "amplification",
    "task",
];

/// The value of `--bindings` that is no file's name.
const SDL: &str = "sdl";

/// Those that `compile` and `run` share.
#[derive(Args)]
pub struct NagaOptions {
    /// The stage of GLSL, or of the entry to take; by default the extension or the profile tells
    #[arg(long, value_parser = one_of(STAGES, EntryStage::from_name))]
    stage: Option<EntryStage>,
    /// Give an override or a specialization constant a value, by its name or its id
    #[arg(long = "override", value_name = "NAME=VALUE", value_parser = name_and_value)]
    overrides: Vec<(String, String)>,
    /// Leave out code that makes a shader of WGSL, GLSL or SPIR-V safe
    #[arg(long, value_name = "CHECKS", value_delimiter = ',')]
    #[arg(value_parser = one_of(["indices", "loops", "zeroing"], Check::from_name))]
    skip_checks: Vec<Check>,
}

impl NagaOptions {
    pub fn apply(&self, options: &mut Options) {
        options.stage = self.stage;
        options.overrides = self.overrides.clone();
        options.skip_checks = self.skip_checks.clone();
    }
}

/// Those that say how the container is bound.
#[derive(Args)]
pub struct LayoutOptions {
    /// Where the groups and bindings of WGSL, GLSL or SPIR-V go: sdl, or a binding map's file
    #[arg(long, value_name = "sdl|FILE")]
    bindings: Option<String>,
    /// Keep only these locations of a vertex shader's outputs: those that its pixel shader reads
    #[arg(long, value_name = "LOCATIONS", value_parser = locations)]
    varyings: Option<Locations>,
}

/// One value for clap, which may be an empty list.
#[derive(Clone)]
struct Locations(Vec<u32>);

impl LayoutOptions {
    pub fn apply(&self, options: &mut Options, session: &mut Session) -> Outcome {
        options.varyings = self.varyings.clone().map(|Locations(locations)| locations);
        if let Some(file) = self.map_file() {
            options.bindings = Bindings::Map(BindingMap::from_json(&session.read_text(file)?)?);
        } else if self.bindings.is_some() {
            options.bindings = Bindings::Sdl;
        }
        Ok(())
    }

    pub fn map_file(&self) -> Option<&Path> {
        self.bindings
            .as_deref()
            .filter(|&value| value != SDL)
            .map(Path::new)
    }
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it must be NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

fn locations(text: &str) -> Result<Locations, &'static str> {
    let items = list_items(&[text.into()]);
    let numbers: Result<_, _> = items.iter().map(|item| item.parse()).collect();
    numbers
        .map(Locations)
        .or(Err("it must be numbers with commas between"))
}
