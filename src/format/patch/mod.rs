//! A patch to bytes and back. `docs/format-patch.md` is the specification.

mod body;
mod cells;
mod events;
mod framing;
mod scope;
mod set_aside;
mod values;

pub use body::{put_body, take_body};
pub use framing::{decode, encode, is_sealed, put_with_checks, take_with_checks};
