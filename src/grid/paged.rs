//! What a grid knows of the store that holds its regions. It takes the grid's type, as a grid holds it in turn.

use super::Region;
use crate::base::error::Result;
use crate::base::{Totals, Trie};
use std::any::Any;
use std::sync::Arc;

/// One layer's regions in one save of a store. It keeps them from being reclaimed.
pub trait RegionPages<Grid>: Any + Send + Sync + std::fmt::Debug {
    /// A grid that holds only that region, which may be nothing.
    fn read(&self, region: Region) -> Result<Grid>;

    /// The regions that have a page.
    fn list(&self) -> Result<Vec<Region>>;

    /// The regions whose pages are not the same in both. It reads no region, and no node of an index that both have.
    fn differing(&self, other: &dyn RegionPages<Grid>) -> Result<Vec<Region>>;
}

#[derive(Clone, Debug)]
pub struct PagedRegions<Grid> {
    pub source: Arc<dyn RegionPages<Grid>>,
    /// Of all pages.
    pub totals: Totals,
    pub(super) away: Totals,
    /// A region that has no page need not be listed here.
    pub(super) resident: Trie<()>,
    /// The regions in which the baseline holds cells, or a load has marked some. They stay with the rest of the save.
    pub(super) unpaged: Trie<()>,
    /// The regions that are in memory, as they were saved.
    pub(super) clean: Grid,
    /// Only the unpaged of those.
    pub(super) head: Grid,
}

impl<Grid> PagedRegions<Grid> {
    /// An unpaged region never leaves memory, so nothing that arrives may replace it.
    #[inline(always)]
    pub(super) fn may_lack(&self, region: Region) -> bool {
        let key = region.key();
        self.away.pages != 0 && self.resident.get(key).is_none() && self.unpaged.get(key).is_none()
    }
}
