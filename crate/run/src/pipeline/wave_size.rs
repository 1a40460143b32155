//! The pipeline file's `waveSize`, and what the shader allows it to be.

use super::json::{Node, Whole};
use dxil::WaveSize;
use source::Result;

/// The size that the shader prefers, or else the nearest to 32 that it allows.
pub fn default_wave_size(wanted: WaveSize) -> u32 {
    let size = match wanted {
        WaveSize { min: 0, .. } => 32,
        WaveSize {
            preferred: 0,
            min,
            max,
        } => 32.min(max).max(min),
        WaveSize { preferred, .. } => preferred,
    };
    size.clamp(4, 128).next_power_of_two()
}

pub fn read_wave_size(node: &Node, wanted: WaveSize) -> Result<u32> {
    let size = node.read::<Whole<4, 128>>().ok().map(Whole::get);
    let Some(size) = size.filter(|size| size.is_power_of_two()) else {
        return Err(node
            .error("the wave size must be 4, 8, 16, 32, 64 or 128")
            .into());
    };
    if wanted.min != 0 && !(wanted.min..=wanted.max.max(wanted.min)).contains(&size) {
        let error = node.error(format!("the shader's WaveSize does not allow {size} lanes"));
        return Err(error
            .help(format!(
                "write {}, or leave `waveSize` out",
                default_wave_size(wanted)
            ))
            .into());
    }
    Ok(size)
}
