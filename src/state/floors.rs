//! A world's floors, by id and in creation order.

use super::Floor;
use super::arrangement::Arrangement;
use crate::base::digest::Digest;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::MAX_FLOORS;
use crate::base::{NameMap, Trie};
use crate::grid::Grid;
use triomphe::Arc;

/// A floor's rank gives its position in the order. Ranks have gaps and are never stored.
#[derive(Clone, Debug, Default)]
pub struct Floors {
    by_rank: Trie<Arc<Floor>>,
    ranks: NameMap<u64>,
    next_rank: u64,
    count: u64,
    arrangement: Arrangement,
}

impl Floors {
    #[inline]
    pub fn by_rank(&self) -> &Trie<Arc<Floor>> {
        &self.by_rank
    }

    #[inline]
    pub fn rank_of(&self, id: &str) -> Option<u64> {
        self.ranks.get(id).copied()
    }

    pub fn get(&self, id: &str) -> Option<&Arc<Floor>> {
        self.by_rank.get(self.rank_of(id)?)
    }

    /// The floor whose id has this [tag](crate::base::tag_of_name), if there is just one.
    pub fn only_with_tag(&self, tag: u32) -> Option<&Arc<Floor>> {
        self.by_rank.get(self.ranks.only_with_tag(tag)?.1)
    }

    pub fn find(&self, id: &str) -> Result<&Arc<Floor>> {
        Ok(self.by_rank.get(self.find_rank(id)?).expect("each rank has its floor"))
    }

    pub fn find_rank(&self, id: &str) -> Result<u64> {
        self.rank_of(id).ok_or_else(|| error!(NotFound, "there is no floor {id:?}"))
    }

    /// The floor's id must stay as it is.
    #[inline]
    pub fn at_mut(&mut self, rank: u64) -> Option<&mut Floor> {
        self.arrangement.lend(rank, &self.by_rank);
        let floor = Arc::make_mut(self.by_rank.get_mut(rank)?);
        floor.digest.forget();
        Some(floor)
    }

    pub fn get_mut(&mut self, id: &str) -> Option<&mut Floor> {
        self.at_mut(self.rank_of(id)?)
    }

    pub fn grid_mut(&mut self, id: &str, z: i32) -> Option<&mut Grid> {
        let index = self.get(id)?.index_of(z)?;
        Some(&mut self.get_mut(id)?.layers[index].grid)
    }

    /// The floors that are not the very ones of `shipped`. It takes time only for those.
    pub fn unshared_with<'a>(&'a self, shipped: &'a Self) -> Vec<&'a Arc<Floor>> {
        let mut floors = Vec::new();
        shipped.by_rank.diff(&self.by_rank, |_, _, floor| floors.extend(floor));
        floors
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Floor>> {
        self.by_rank.values()
    }

    /// Adds a floor after all others, and gives its rank.
    pub fn push(&mut self, floor: impl Into<Arc<Floor>>) -> Result<u64> {
        let floor = floor.into();
        let rank = self.next_rank;
        ensure!(
            self.rank_of(&floor.id).is_none(),
            Duplicate,
            "floor {:?} exists; destroy it to replace it",
            floor.id
        );
        ensure!(self.count < MAX_FLOORS, TooLarge, "a world holds at most {MAX_FLOORS} floors");
        self.ranks.insert(&floor.id, rank);
        self.by_rank.insert(rank, floor);
        self.next_rank += 1;
        self.count += 1;
        self.arrangement.forget();
        Ok(rank)
    }

    /// Replaces the floor of the same id where it stands, or else adds it.
    pub fn put(&mut self, floor: Arc<Floor>) -> Result {
        match self.rank_of(&floor.id) {
            Some(rank) => {
                self.arrangement.lend(rank, &self.by_rank);
                self.by_rank.insert(rank, floor);
            }
            None => {
                self.push(floor)?;
            }
        }
        Ok(())
    }

    /// Puts a floor of the baseline at the rank that it has there, or where it stands if another has that rank.
    pub fn put_back(&mut self, rank: u64, floor: Arc<Floor>) -> Result {
        self.put(floor.clone())?;
        if self.by_rank.get(rank).is_none() {
            self.by_rank.remove(self.find_rank(&floor.id)?);
            self.ranks.insert(&floor.id, rank);
            self.by_rank.insert(rank, floor);
            self.next_rank = self.next_rank.max(rank + 1);
            self.arrangement.forget();
        }
        Ok(())
    }

    pub fn remove(&mut self, id: &str) -> Option<Arc<Floor>> {
        let rank = self.ranks.remove(id)?;
        self.count -= 1;
        self.arrangement.forget();
        self.by_rank.remove(rank)
    }

    /// Names a release of the maps: their contents, whatever their order and active flags.
    pub fn release(&self) -> u64 {
        Digest::default().number(self.by_rank.digest(&|_, floor| floor.digest())).0
    }

    /// What [`Self::release`] leaves out.
    pub(super) fn arrangement(&self) -> u64 {
        self.arrangement.digest(&self.by_rank)
    }
}
