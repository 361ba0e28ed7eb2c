//! The indexes from which a state reads what is away.

use super::index::differing_keys;
use super::pages::Pin;
use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, Limits};
use crate::base::{Name, Release};
use crate::entity::{ClusterPage, ClusterPages, LIBRARY_PREFIX, SchemaRef, cluster_key};
use crate::format::pages::{PageRef, Value, decode_cluster, decode_region, region_at, region_key};
use crate::grid::{Grid, Region, RegionPages, Shape};
use std::any::Any;
use std::collections::BTreeSet;

/// Far more than the cells of one region take.
const REGION_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub struct RegionIndex {
    pub pin: Pin,
    pub root: Option<PageRef>,
    pub shape: Shape,
    /// Of the baseline, which decided what has a page.
    pub release: Option<Release>,
}

impl RegionIndex {
    pub fn of(source: &dyn RegionPages<Grid>) -> &Self {
        (source as &dyn Any).downcast_ref().expect("there is no other kind of source")
    }

    pub fn read_page(&self, region: Region, page: Value) -> Result<Grid> {
        let budget = &mut Budget::of_bytes(REGION_BYTES);
        let mut read = || {
            decode_region(
                &self.pin.pages.fetch(&page.page()?.id, budget)?.payload,
                region,
                self.shape,
                budget,
            )
        };
        read().map_err(|error| error.within(region))
    }
}

impl RegionPages<Grid> for RegionIndex {
    fn read(&self, region: Region) -> Result<Grid> {
        let page =
            self.pin.pages.find(self.root, region_key(region)).map_err(|error| error.within(region))?;
        page.map_or(Ok(Grid::new(self.shape)), |page| self.read_page(region, page))
    }

    fn list(&self) -> Result<Vec<Region>> {
        self.pin.pages.entries(self.root)?.into_iter().map(|(key, _)| region_at(key)).collect()
    }

    fn differing(&self, other: &dyn RegionPages<Grid>) -> Result<Vec<Region>> {
        let sides = [self, Self::of(other)].map(|index| (&index.pin.pages, index.root));
        differing_keys(sides)?.into_iter().map(region_at).collect()
    }
}

#[derive(Debug)]
pub struct ClusterIndex {
    pub pin: Pin,
    /// From the key of each cluster to its blob.
    pub clusters: Option<PageRef>,
    /// From the number of each chunk to its cluster's key.
    pub chunks: Option<PageRef>,
    /// Every type of the game's that a page may have. A load checks these against what is registered.
    pub schemas: BTreeSet<SchemaRef>,
    /// For each cluster. Those of a load hold for what it leaves to be read later too.
    pub limits: Limits,
    pub release: Option<Release>,
}

impl ClusterIndex {
    pub fn of(source: &dyn ClusterPages) -> &Self {
        (source as &dyn Any).downcast_ref().expect("there is no other kind of source")
    }

    /// Also gives the baseline's floors that the entities inhabit.
    pub fn read_page(&self, key: u64, page: Value, budget: &mut Budget) -> Result<(ClusterPage, Vec<Name>)> {
        let (page, inhabited) = decode_cluster(&self.pin.pages.blob(&page.page()?, budget)?, budget)?;
        ensure!(cluster_key(&page.name) == key, Damaged, "its page is that of cluster {:?}", page.name);
        for column in page.chunks.iter().flat_map(|(_, chunk)| &chunk.columns) {
            let (schema, name) = (&column.schema, &page.name);
            ensure!(
                schema.key.starts_with(LIBRARY_PREFIX) || self.schemas.contains(schema),
                Damaged,
                "cluster {name:?} has a layout of type {:?} that the save does not list",
                schema.key
            );
        }
        Ok((page, inhabited))
    }
}

impl ClusterPages for ClusterIndex {
    fn read(&self, key: u64) -> Result<Option<ClusterPage>> {
        let page = self.pin.pages.find(self.clusters, key)?;
        page.map(|page| Ok(self.read_page(key, page, &mut Budget::new(self.limits))?.0)).transpose()
    }

    fn locate(&self, number: u64) -> Result<Option<u64>> {
        self.pin.pages.find(self.chunks, number)?.map(Value::number).transpose()
    }

    fn list(&self) -> Result<Vec<u64>> {
        Ok(self.pin.pages.entries(self.clusters)?.into_iter().map(|(key, _)| key).collect())
    }

    fn differing(&self, other: &dyn ClusterPages) -> Result<Vec<u64>> {
        differing_keys([self, Self::of(other)].map(|index| (&index.pin.pages, index.clusters)))
    }
}
