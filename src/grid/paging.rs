//! A generated layer of which a store holds some [regions](Region) that are not in memory.
//!
//! Whoever needs such a region gets an [`Errand`], runs it under no lock, and hands the grid what has arrived.

use super::paged::{PagedRegions, RegionPages};
use super::{Grid, Rect, Region, Terrain};
use crate::base::error::Result;
use crate::base::{Moves, Totals, Trie};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Reads the regions that a call needs.
pub struct Errand {
    source: Arc<dyn RegionPages<Grid>>,
    resident: Trie<()>,
    rect: Rect,
}

/// What an errand has brought.
pub struct Arrivals {
    source: Arc<dyn RegionPages<Grid>>,
    /// All regions that the call needs.
    needed: Vec<Region>,
    regions: Vec<(Region, Grid)>,
}

impl Errand {
    pub fn run(self) -> Result<Arrivals> {
        let needed = match Region::few_in(self.rect) {
            Some(regions) => regions.collect(),
            None => {
                Vec::from_iter(self.source.list()?.into_iter().filter(|region| region.touches(self.rect)))
            }
        };
        let missing = needed.iter().filter(|region| self.resident.get(region.key()).is_none());
        let read = |region: &Region| Ok((*region, self.source.read(*region)?));
        Ok(Arrivals { regions: missing.map(read).collect::<Result<_>>()?, needed, source: self.source })
    }
}

/// What a save to a store has to write of a layer.
pub struct Split {
    /// The layer without the regions that have pages.
    pub head: Grid,
    /// Of all pages, once the changed ones are written.
    pub totals: Totals,
    changed: BTreeSet<u64>,
    saved: Grid,
    unpaged: Trie<()>,
}

impl Split {
    /// Each changed region, as a grid that holds only that.
    pub fn changed(&self) -> impl Iterator<Item = (Region, Grid)> {
        self.changed.iter().map(|key| (Region::at(*key), self.saved.region(Region::at(*key))))
    }
}

impl Grid {
    pub fn paging(&self) -> Option<&PagedRegions<Self>> {
        self.paging.as_deref()
    }

    pub(super) fn without_paging(&self) -> Self {
        let mut grid = self.clone();
        grid.paging = None;
        grid
    }

    #[inline(always)]
    pub fn away(&self) -> Totals {
        self.paging.as_ref().map_or(Totals::default(), |paging| paging.away)
    }

    /// Whether the region of a cell may have a page that is not in memory.
    #[inline(always)]
    pub fn may_lack(&self, x: i32, y: i32) -> bool {
        self.paging.as_ref().is_some_and(|paging| paging.may_lack(Region::of_square(x >> 4, y >> 4)))
    }

    /// `None` if all of a rectangle is in memory. `arrived` is what the call's last errand brought.
    #[inline]
    pub fn errand(&self, rect: Rect, arrived: Option<&Arrivals>) -> Option<Errand> {
        let paging = self.paging.as_ref().filter(|paging| paging.away.pages != 0)?;
        let rect = rect.intersect(self.shape.area());
        let is_lacking = match arrived.filter(|arrived| Arc::ptr_eq(&arrived.source, &paging.source)) {
            Some(arrived) => arrived.needed.iter().any(|region| paging.may_lack(*region)),
            None => {
                Region::few_in(rect).is_none_or(|mut regions| regions.any(|region| paging.may_lack(region)))
            }
        };
        is_lacking.then(|| Errand { source: paging.source.clone(), resident: paging.resident.clone(), rect })
    }

    pub fn receive(&mut self, arrived: &mut Arrivals) {
        let Some(mut shared) = self.paging.take_if(|paging| Arc::ptr_eq(&arrived.source, &paging.source))
        else {
            return;
        };
        let paging = triomphe::Arc::make_mut(&mut shared);
        for (region, grid) in std::mem::take(&mut arrived.regions) {
            if paging.may_lack(region) {
                paging.resident.insert(region.key(), ());
                paging.away.remove(grid.totals());
                // A region with no page may have edits already, from when no other was away.
                if grid.totals().pages > 0 {
                    self.copy_region(&grid, region);
                    paging.clean.copy_region(&grid, region);
                }
            }
        }
        self.paging = Some(shared);
    }

    /// Reads what is away of a rectangle. The caller must hold no lock.
    pub fn bring(&mut self, rect: Rect) -> Result {
        if let Some(errand) = self.errand(rect, None) {
            self.receive(&mut errand.run()?);
        }
        Ok(())
    }

    /// The regions that have terrain, and may have a page that is not in memory.
    pub fn lacking_under(&self, terrain: &Terrain) -> Vec<Region> {
        let Some(paging) = self.paging.as_ref().filter(|paging| paging.away.pages != 0) else {
            return Vec::new();
        };
        let regions = terrain.0.squares().map(|(x, y, _)| Region::of_square(x, y));
        let keys = BTreeSet::from_iter(regions.filter(|region| paging.may_lack(*region)).map(Region::key));
        keys.into_iter().map(Region::at).collect()
    }

    /// Takes those of these regions that a copy of this grid has read.
    pub fn receive_from(&mut self, copy: &Self, regions: Vec<Region>) {
        let Some(theirs) = &copy.paging else { return };
        let read = regions.into_iter().filter(|region| !theirs.may_lack(*region));
        let regions = read.map(|region| (region, theirs.clean.region(region))).collect();
        self.receive(&mut Arrivals { source: theirs.source.clone(), needed: Vec::new(), regions });
    }

    /// Leaves the store for good, with the regions that could be read of it.
    pub fn detach(&mut self, regions: Vec<(Region, Grid)>) {
        if let Some(paging) = &self.paging {
            self.receive(&mut Arrivals { source: paging.source.clone(), needed: Vec::new(), regions });
        }
        self.paging = None;
    }

    /// Frees the regions that touch a rectangle, have no terrain, and are as the store has them.
    pub fn let_go(&mut self, terrain: &Terrain, rect: Rect) {
        let Some(mut shared) = self.paging.take() else { return };
        let rect = rect.intersect(self.shape.area());
        let mut regions: Vec<Region> = match Region::few_in(rect) {
            Some(regions) => regions.filter(|region| shared.resident.get(region.key()).is_some()).collect(),
            None => shared
                .resident
                .iter()
                .map(|(key, ())| Region::at(key))
                .filter(|region| region.touches(rect))
                .collect(),
        };
        regions.retain(|region| {
            let has_terrain = region.rect().squares().any(|(x, y)| terrain.0.square(x, y).is_some());
            !has_terrain
                && shared.unpaged.get(region.key()).is_none()
                && self.has_same_region(&shared.clean, *region)
        });
        for region in regions {
            let paging = triomphe::Arc::make_mut(&mut shared);
            paging.away.add(self.region(region).totals());
            paging.resident.remove(region.key());
            paging.clean.clear_region(region);
            self.clear_region(region);
        }
        self.paging = Some(shared);
    }

    /// The regions in which either grid holds something, or this one has marks.
    fn tied_regions(&self, other: &Self) -> Trie<()> {
        let mut regions = Trie::default();
        let marked = self.marked_cells().map(|(_, marked)| Region::of_square(marked.x, marked.y).key());
        Self::new(self.shape)
            .changed_regions(other)
            .into_iter()
            .chain(marked)
            .for_each(|key| regions.insert(key, ()));
        regions
    }

    /// `shipped` is the baseline's layer, or else an empty one.
    pub fn split(&self, shipped: &Self) -> Split {
        let (clean, mut head, mut totals, unpaged) = match &self.paging {
            Some(paging) => (&paging.clean, paging.head.clone(), paging.totals, paging.unpaged.clone()),
            None => (shipped, shipped.clone(), Totals::default(), self.tied_regions(shipped)),
        };
        let mut changed = clean.changed_regions(self);
        changed.retain(|key| {
            let (region, is_paged) = (Region::at(*key), unpaged.get(*key).is_none());
            if is_paged {
                totals.remove(clean.region(region).totals());
                totals.add(self.region(region).totals());
            } else {
                head.copy_region(self, region);
            }
            is_paged
        });
        head.marks = self.marks.clone();
        Split { head, totals, changed, saved: self.clone(), unpaged }
    }

    /// Goes over to the pages that were written for a snapshot of this layer, if it has not gone another way since.
    pub fn adopt(&mut self, split: &Split, source: &Arc<dyn RegionPages<Grid>>) {
        let mut clean = split.saved.without_paging();
        let (mut resident, moves) = match (&split.saved.paging, &self.paging) {
            (Some(then), Some(now)) if Arc::ptr_eq(&then.source, &now.source) => {
                (now.resident.clone(), Moves::between(&then.resident, &now.resident, &split.changed))
            }
            (None, None) if self.shape == clean.shape => {
                let marked = self.tied_regions(&Self::new(self.shape));
                let fits = marked.iter().all(|(key, ())| split.unpaged.get(key).is_some());
                (Trie::default(), fits.then(Moves::default))
            }
            _ => return,
        };
        let Some(moves) = moves else { return };
        if let Some(now) = &self.paging {
            moves
                .left
                .into_iter()
                .chain(moves.came)
                .for_each(|key| clean.copy_region(&now.clean, Region::at(key)));
        }
        split.changed.iter().for_each(|key| resident.insert(*key, ()));
        self.paging = Some(triomphe::Arc::new(PagedRegions {
            source: source.clone(),
            totals: split.totals,
            away: self.away(),
            resident,
            unpaged: split.unpaged.clone(),
            clean,
            head: split.head.clone(),
        }));
    }

    /// The regions that must have no page, for a grid that a load has made of a save's head.
    pub fn unpaged_regions(&self, shipped: &Self) -> Vec<Region> {
        let tied = [self.tied_regions(shipped), self.tied_regions(self)];
        tied.iter().flat_map(Trie::iter).map(|(key, ())| Region::at(key)).collect()
    }

    /// Gives such a grid the pages of its other regions, which are all away.
    pub fn attach(&mut self, source: Arc<dyn RegionPages<Grid>>, totals: Totals, unpaged_regions: &[Region]) {
        let mut unpaged = Trie::default();
        unpaged_regions.iter().for_each(|region| unpaged.insert(region.key(), ()));
        let (clean, head) = (self.clone(), self.clone());
        let paging =
            PagedRegions { source, totals, away: totals, resident: Trie::default(), unpaged, clean, head };
        self.paging = Some(triomphe::Arc::new(paging));
    }
}
