//! The marks on a layer and its cells. `base::Marks` says what they are for.

use super::Shape;
use crate::base::{Marks, Source, Trie};
use triomphe::Arc;

/// The mark of the edit that made a layer.
#[derive(Clone, Copy, Debug)]
pub struct Creation {
    pub source: Source,
    /// As it was made. A load may have enlarged it since, for the cells of another release.
    pub shape: Shape,
}

#[derive(Clone, Debug, Default)]
pub(super) struct GridMarks {
    pub creation: Option<Creation>,
    pub squares: Trie<Arc<Marks>>,
}
