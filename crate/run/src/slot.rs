//! How steps and signatures name a wave's registers.

/// A register, which holds one scalar for each lane. A struct takes several in a row. Slot 0 holds
/// 0.
pub type Slot = u32;
