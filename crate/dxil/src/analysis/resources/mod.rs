//! The resources of a module that is not lowered yet, found from the calls that make their handles.

mod bound;
mod coherence;
mod collect;
mod creation;
mod handle_type;
mod layout;
mod traits;

pub use bound::BoundResource;
pub use coherence::{COHERENT_UAVS, first_load, set_coherence};
pub use collect::{Resources, compares};
pub use creation::Creation;
pub use handle_type::HandleType;
pub use layout::{Contents, ROW, Step};
pub use traits::Traits;
