//! The container and the codecs: a delta to bytes and back. `docs/format.md` is the specification.

pub mod block;
pub mod bytes;
pub mod cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    None = 0,
    Low = 1,
    High = 2,
}
