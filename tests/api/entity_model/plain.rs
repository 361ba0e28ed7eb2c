//! What an entity should be, after the player's edits and in any release.

use super::releases::{FLAG, Looks, Release, Stats};
use crate::support::*;

#[derive(Clone, Copy, Debug, Default)]
struct Edits {
    cluster: bool,
    is_disabled: bool,
    /// A move that only the entity's part still knows.
    cluster_in_part: Option<usize>,
    has_removed_stats: bool,
    fields: [bool; FLAG + 1],
}

#[derive(Clone, Copy, Debug)]
pub struct Entity {
    /// Only one that the player made has the same id in all releases.
    pub made_as: Option<tv_entity>,
    pub looks: Looks,
    /// As the present release ships it.
    pub shipped: Option<Looks>,
    pub is_destroyed: bool,
    pub is_unloaded: bool,
    /// The release in whose layout its stats are.
    pub laid_out_in: usize,
    edits: Edits,
}

impl Entity {
    pub fn shipped(looks: Looks, release: usize) -> Self {
        Self { made_as: None, shipped: Some(looks), ..Self::made(0, looks, release) }
    }

    pub fn made(id: tv_entity, looks: Looks, laid_out_in: usize) -> Self {
        let (is_destroyed, is_unloaded, edits) = Default::default();
        Self { made_as: Some(id), looks, shipped: None, is_destroyed, is_unloaded, laid_out_in, edits }
    }

    pub fn is_alive(&self) -> bool {
        !self.is_destroyed && (self.made_as.is_some() || self.shipped.is_some())
    }

    pub fn is_loaded(&self) -> bool {
        self.is_alive() && !self.is_unloaded
    }

    pub fn move_to(&mut self, cluster: usize) {
        if std::mem::replace(&mut self.looks.cluster, cluster) != cluster {
            self.edits.cluster = self.shipped.is_none_or(|shipped| shipped.cluster != cluster);
        }
    }

    pub fn toggle(&mut self) {
        self.looks.is_disabled ^= true;
        self.edits.is_disabled =
            self.shipped.is_none_or(|shipped| shipped.is_disabled != self.looks.is_disabled);
    }

    pub fn set_stats(&mut self, stats: Option<Stats>) {
        let (old, shipped) =
            (std::mem::replace(&mut self.looks.stats, stats), self.shipped.and_then(|it| it.stats));
        if old == stats {
            return;
        }
        self.edits.has_removed_stats = stats.is_none() && shipped.is_some();
        for field in 0..=FLAG {
            let [old, new, shipped] = [old, stats, shipped].map(|stats| stats.map(|stats| stats[field]));
            if old != new {
                self.edits.fields[field] = new.is_some() && new != shipped;
            }
        }
    }

    /// Takes on a release. What is unloaded or left out waits in its old layout.
    pub fn arrive_in(&mut self, releases: &[Release], index: usize, number: usize) {
        let (old, new) = (&releases[self.laid_out_in], &releases[index]);
        // A release that lacks an unloaded entity, or that ships its very move, hides the move until the part is back.
        let is_hidden =
            self.shipped.is_none_or(|it| old.key(number).is_none() && it.cluster == self.looks.cluster);
        if self.is_unloaded && self.made_as.is_none() && is_hidden && std::mem::take(&mut self.edits.cluster)
        {
            self.edits.cluster_in_part = Some(self.looks.cluster);
        }
        if let Some(cluster) = self.edits.cluster_in_part.take_if(|_| !self.is_unloaded) {
            (self.looks.cluster, self.edits.cluster) = (cluster, true);
        }
        self.shipped = new.shipped(number);
        if let Some(shipped) = self.shipped.filter(|_| !self.edits.cluster) {
            self.looks.cluster = shipped.cluster;
        }
        if !self.is_loaded() {
            return;
        }
        let is_kept = |field| old.has_field(field) && new.has_field(field);
        let whole = self.looks.stats.map(|stats| {
            new.narrowed(std::array::from_fn(
                |field| if is_kept(field) { stats } else { new.defaults }[field],
            ))
        });
        self.laid_out_in = index;
        let Some(shipped) = self.shipped else { return self.looks.stats = whole };
        if !self.edits.is_disabled {
            self.looks.is_disabled = shipped.is_disabled;
        }
        let edited = &mut self.edits.fields;
        self.looks.stats = match (whole, shipped.stats) {
            _ if self.edits.has_removed_stats => None,
            (Some(ours), Some(theirs)) => {
                *edited = std::array::from_fn(|field| edited[field] && is_kept(field));
                Some(std::array::from_fn(|field| if edited[field] { ours } else { theirs }[field]))
            }
            (Some(_), None) if edited.contains(&true) => {
                *edited = [true; FLAG + 1];
                whole
            }
            _ => shipped.stats,
        };
    }
}

/// Whether each of `TV_TRACK_*` happened between two states of an entity.
pub fn tracked(before: Option<&Entity>, after: &Entity) -> [bool; 5] {
    let [old, new] = [before, Some(after)].map(|entity| entity.filter(|entity| entity.is_alive()));
    let [old_stats, new_stats] = [old, new].map(|entity| entity.filter(|it| it.is_loaded())?.looks.stats);
    [
        old.is_none() && new.is_some(),
        old.is_some() && new.is_none(),
        old_stats.is_none() && new_stats.is_some(),
        old_stats.zip(new_stats).is_some_and(|(old, new)| old != new),
        old_stats.is_some() && new_stats.is_none(),
    ]
}
