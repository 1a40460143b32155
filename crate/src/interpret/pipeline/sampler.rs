//! A sampler in the pipeline file.

use super::json::{Json, Object};
use crate::diagnostic::Result;

pub const KEYS: &str = "name, register, space, filter, mipFilter, address, border, compare";

/// What a coordinate outside the texture reads.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Address {
    #[default]
    Clamp,
    Wrap,
    Mirror,
    MirrorOnce,
    Border,
}

#[derive(Clone, Copy, Default)]
pub struct Sampler {
    pub is_linear: bool,
    pub is_linear_between_mips: bool,
    pub address: [Address; 3],
    pub border: [f64; 4],
    /// The orders of reference and texel that pass a comparison: 1 less, 2 equal, 4 greater.
    pub passing_orders: u8,
}

impl Sampler {
    pub fn parse(object: &Object) -> Result<Sampler> {
        const FILTERS: &str = "point, linear";
        const COMPARISONS: &str = "never, less, equal, less-equal, greater, not-equal, greater-equal, always";
        let filter = object.choice("filter", FILTERS)?;
        let mut sampler = Sampler {
            is_linear: filter == Some(1),
            is_linear_between_mips: object.choice("mipFilter", FILTERS)?.or(filter) == Some(1),
            passing_orders: object.choice("compare", COMPARISONS)?.unwrap_or(3) as u8,
            ..Sampler::default()
        };
        match object.get("address") {
            Some(modes) if modes.is_array() => {
                for (address, mode) in sampler.address.iter_mut().zip(super::at_most(3, modes)?) {
                    *address = parse_address(mode)?;
                }
            }
            Some(mode) => sampler.address = [parse_address(mode)?; 3],
            None => {}
        }
        if let Some(colour) = object.get("border") {
            for (channel, value) in sampler.border.iter_mut().zip(super::at_most(4, colour)?) {
                *channel = value.unquoted().parse().map_err(|_| value.error("expected a number"))?;
            }
        }
        Ok(sampler)
    }
}

fn parse_address(mode: Json) -> Result<Address> {
    use Address::*;
    Ok([Clamp, Wrap, Mirror, MirrorOnce, Border][mode.choice("clamp, wrap, mirror, mirror-once, border")?])
}
