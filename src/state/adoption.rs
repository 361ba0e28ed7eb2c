//! What a save to a store tells its world, so that the world can free what is saved and write less the next time.

use crate::base::{Name, Release};
use crate::entity::{self, ClusterPages};
use crate::grid::{self, Grid, RegionPages};
use std::sync::Arc;

pub struct SavedLayer {
    pub floor: Name,
    pub z: i32,
    pub split: grid::Split,
    pub source: Arc<dyn RegionPages<Grid>>,
}

#[derive(Default)]
pub struct Adoption {
    /// Of the baseline, which decides what can have a page.
    pub release: Option<Release>,
    pub layers: Vec<SavedLayer>,
    pub clusters: Option<(entity::Split, Arc<dyn ClusterPages>)>,
}

impl std::fmt::Debug for Adoption {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Adoption").finish_non_exhaustive()
    }
}
