//! Comparing two states of a layer without reading the regions that are away.

use super::{Grid, Rect, Region};
use std::collections::BTreeSet;
use std::sync::Arc;

impl Grid {
    /// Makes this grid like `other` in each region that one of the two lacks, so that comparing them finds nothing there.
    /// It gives those of these regions that may differ, or the whole plane if their store cannot tell.
    pub fn hide_unseen(&mut self, other: &Self) -> Vec<Rect> {
        let differing = match [&*self, other].map(|grid| grid.paging.as_ref().map(|paging| &paging.source)) {
            [Some(ours), Some(theirs)] if !Arc::ptr_eq(ours, theirs) => ours.differing(&**theirs),
            [Some(only), None] | [None, Some(only)] => only.list(),
            _ => Ok(Vec::new()),
        };
        let Ok(differing) = differing else {
            *self = other.clone();
            return vec![Rect::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX)];
        };
        let differing = BTreeSet::from_iter(differing.into_iter().map(Region::key));
        let (mut changed, mut unseen) = (self.changed_regions(other), Vec::new());
        // A region that one has read and emptied looks just like the other's, which is away.
        if let Some((ours, theirs)) = self.paging.as_ref().zip(other.paging.as_ref()) {
            ours.resident.diff(&theirs.resident, |key, _, _| _ = changed.insert(key));
        }
        for region in changed.union(&differing).copied().map(Region::at) {
            let grids = [&*self, other];
            if !grids.iter().any(|grid| grid.may_be_away(region)) {
                continue;
            }
            if differing.contains(&region.key()) || !grids.iter().all(|grid| grid.is_as_paged(region)) {
                unseen.push(region.rect());
            }
            self.copy_region(other, region);
        }
        unseen
    }

    /// Like [`Self::hide_unseen`], once both grids have the regions that may differ. It asks no store.
    pub fn hide_away(&mut self, other: &Self) {
        for region in self.changed_regions(other).into_iter().map(Region::at) {
            if self.may_be_away(region) || other.may_be_away(region) {
                self.copy_region(other, region);
            }
        }
    }

    fn may_be_away(&self, region: Region) -> bool {
        self.paging.as_ref().is_some_and(|paging| paging.may_lack(region)) && self.is_as_paged(region)
    }

    /// Whether a region holds what its page does, or nothing if it has no page.
    fn is_as_paged(&self, region: Region) -> bool {
        match self.paging.as_ref().filter(|paging| paging.unpaged.get(region.key()).is_none()) {
            Some(paging) => self.has_same_region(&paging.clean, region),
            None => self.has_same_region(&Self::new(self.shape), region),
        }
    }
}
