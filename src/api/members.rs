//! The keys of one world's floors, layers and types.
//!
//! A floor is known by its id and a layer by its z, so their keys outlast loads. Each also remembers where it was
//! last seen, which saves the search for as long as it is still there.
//!
//! Calls on single cells come in long runs, and walking from the world to the layer would be much of their cost. So
//! the first such call puts the layer's grid at hand, beside its key. A grid that is to be changed is taken out of
//! its layer, and leaves an empty one of its shape there. It stays at hand until a call needs the floors whole.

use crate::base::error::Result;
use crate::base::{Name, Slab};
use crate::entity::SchemaRef;
use crate::grid::{Grid, Terrain};
use crate::state::{Floor, Floors, LiveState};
use std::collections::{BTreeMap, HashMap};

const INDEX_BITS: u32 = 22;
const GENERATION_BITS: u32 = 18;
/// The low bits of a key. The seat's number stands above them.
pub const MEMBER_BITS: u32 = INDEX_BITS + GENERATION_BITS;

enum Member {
    Floor { id: Name, rank: u64 },
    Layer(LayerMember),
    Type(SchemaRef),
}

struct LayerMember {
    floor: Name,
    z: i32,
    seen: Position,
    at_hand: Option<Grid>,
    /// A clone of a generated layer's terrain, for as long as its grid is at hand.
    terrain: Option<Terrain>,
    /// The grid at hand was taken out of its layer to be changed. Otherwise it is a clone, to be read.
    is_taken: bool,
}

/// Where a layer is in a world's floors.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub rank: u64,
    pub index: usize,
}

impl Position {
    pub fn floor(self, live: &LiveState) -> &Floor {
        live.state.floors.by_rank().get(self.rank).expect("a position is used under the lock that found it")
    }
}

impl LayerMember {
    #[inline(always)]
    fn is_in(&self, floor: &Floor) -> bool {
        Name::ptr_eq(&floor.id, &self.floor)
            && floor.layers.get(self.seen.index).is_some_and(|layer| layer.z == self.z)
    }

    #[cold]
    #[inline(never)]
    fn search(&mut self, floors: &Floors) -> Option<Position> {
        let floor = floors.get(&self.floor)?;
        self.seen = Position { rank: floors.rank_of(&self.floor)?, index: floor.index_of(self.z)? };
        self.floor = floor.id.clone();
        Some(self.seen)
    }
}

#[derive(Default)]
pub struct Members {
    pub seat: u64,
    /// They are of a snapshot's view, so no grid is given out to be changed.
    pub is_read_only: bool,
    members: Slab<Member, INDEX_BITS, GENERATION_BITS>,
    /// The keys given out so far, by floor id and then by z. `None` is the floor's own.
    given: HashMap<Name, BTreeMap<Option<i32>, u64>>,
    types: HashMap<Name, u64>,
    /// The keys of the layers whose grids are at hand.
    at_hand: Vec<u64>,
}

#[inline(always)]
fn without_seat(key: u64) -> u64 {
    key & ((1 << MEMBER_BITS) - 1)
}

impl Members {
    /// Makes every key stale.
    pub fn clear(&mut self) {
        let given = std::mem::take(&mut self.given).into_values().flat_map(BTreeMap::into_values);
        for key in given.chain(std::mem::take(&mut self.types).into_values()) {
            self.members.remove(without_seat(key));
        }
    }

    pub fn has(&mut self, key: u64) -> bool {
        self.members.get(without_seat(key)).is_some()
    }

    fn issue(&mut self, member: Member) -> Result<u64> {
        Ok(self.seat << MEMBER_BITS | self.members.insert(member)?)
    }

    /// The key of a floor, or of its layer at `z`. It is the same one each time.
    pub fn key_of(&mut self, floor: &Name, z: Option<i32>) -> Result<u64> {
        if let Some(key) = self.given.get(floor).and_then(|given| given.get(&z)) {
            return Ok(*key);
        }
        let key = self.issue(match z {
            None => Member::Floor { id: floor.clone(), rank: 0 },
            Some(z) => Member::Layer(LayerMember {
                floor: floor.clone(),
                z,
                seen: Position::default(),
                at_hand: None,
                terrain: None,
                is_taken: false,
            }),
        })?;
        self.given.entry(floor.clone()).or_default().insert(z, key);
        Ok(key)
    }

    /// Makes the keys of a floor and all its layers, or of one layer, stale for good.
    pub fn revoke(&mut self, floor: &Name, z: Option<i32>) {
        let keys: Vec<u64> = match z {
            None => self.given.remove(floor).unwrap_or_default().into_values().collect(),
            Some(_) => self.given.get_mut(floor).and_then(|given| given.remove(&z)).into_iter().collect(),
        };
        for key in keys {
            self.members.remove(without_seat(key));
        }
    }

    pub fn key_of_type(&mut self, schema: &SchemaRef) -> Result<u64> {
        if let Some(key) = self.types.get(&schema.key) {
            return Ok(*key);
        }
        let key = self.issue(Member::Type(schema.clone()))?;
        self.types.insert(schema.key.clone(), key);
        Ok(key)
    }

    pub fn schema(&mut self, key: u64) -> Option<&SchemaRef> {
        let Member::Type(schema) = self.members.get(without_seat(key))? else { return None };
        Some(schema)
    }

    pub fn rank_of_floor(&mut self, key: u64, floors: &Floors) -> Option<u64> {
        let Member::Floor { id, rank } = self.members.get(without_seat(key))? else { return None };
        if floors.by_rank().get(*rank).is_none_or(|floor| floor.id != *id) {
            *rank = floors.rank_of(id)?;
        }
        Some(*rank)
    }

    #[inline(always)]
    fn layer_member(&mut self, key: u64) -> Option<&mut LayerMember> {
        let Member::Layer(layer) = self.members.get(without_seat(key))? else { return None };
        Some(layer)
    }

    /// The layer with its floor, and where the two are.
    #[inline(always)]
    pub fn layer<'a>(&mut self, key: u64, floors: &'a Floors) -> Option<(&'a Floor, Position)> {
        let member = self.layer_member(key)?;
        match floors.by_rank().get(member.seen.rank) {
            Some(floor) if member.is_in(floor) => Some((floor, member.seen)),
            _ => member.search(floors).and_then(|seen| Some((&**floors.by_rank().get(seen.rank)?, seen))),
        }
    }

    /// The grid that stands in for the one in the layer, if there is one. A generated one comes with its terrain.
    #[inline(always)]
    pub fn grid_at_hand(&mut self, key: u64) -> Option<(&Grid, Option<&Terrain>)> {
        let member = self.layer_member(key)?;
        Some((member.at_hand.as_ref()?, member.terrain.as_ref()))
    }

    /// Like [`Self::grid_at_hand`], if it was taken to be changed. The change must keep its shape.
    #[inline(always)]
    pub fn taken_grid(&mut self, key: u64) -> Option<(&mut Grid, Option<&Terrain>)> {
        let member = self.layer_member(key).filter(|member| member.is_taken)?;
        Some((member.at_hand.as_mut()?, member.terrain.as_ref()))
    }

    /// Puts a layer's grid at hand if need be. `None` if the layer is gone.
    pub fn grid_to_read(&mut self, key: u64, live: &LiveState) -> Option<(&Grid, Option<&Terrain>)> {
        if self.grid_at_hand(key).is_none() {
            self.clone_grid(key, live)?;
        }
        self.grid_at_hand(key)
    }

    /// Like [`Self::grid_to_read`], for a change. `None` for a view too.
    pub fn grid_to_change(
        &mut self,
        key: u64,
        live: &mut LiveState,
    ) -> Option<(&mut Grid, Option<&Terrain>)> {
        if self.taken_grid(key).is_none() {
            self.take_grid(key, live)?;
        }
        self.taken_grid(key)
    }

    fn clone_grid(&mut self, key: u64, live: &LiveState) -> Option<()> {
        let (floor, at) = self.layer(key, &live.state.floors)?;
        self.put_at_hand(key, floor.layers[at.index].grid.clone(), live)
    }

    fn take_grid(&mut self, key: u64, live: &mut LiveState) -> Option<()> {
        let (_, at) = self.layer(key, &live.state.floors).filter(|_| !self.is_read_only)?;
        let grid = &mut live.state.floors.at_mut(at.rank)?.layers[at.index].grid;
        let taken = std::mem::replace(grid, Grid::new(grid.shape()));
        self.layer_member(key)?.is_taken = true;
        self.put_at_hand(key, taken, live)
    }

    fn put_at_hand(&mut self, key: u64, grid: Grid, live: &LiveState) -> Option<()> {
        self.at_hand.push(key);
        let member = self.layer_member(key)?;
        member.terrain = grid
            .shape()
            .is_generated()
            .then(|| live.supplied.terrains.of_layer(&member.floor, member.z).clone());
        member.at_hand = Some(grid);
        Some(())
    }

    /// Makes the floors whole again. No layer has moved meanwhile, since a call that moves one does this first.
    #[inline]
    pub fn put_grids_back(&mut self, floors: &mut Floors) {
        while let Some(key) = self.at_hand.pop() {
            let member = self.layer_member(key).expect("a key with a grid at hand is not revoked");
            member.terrain = None;
            let is_taken = std::mem::take(&mut member.is_taken);
            if let Some(grid) = member.at_hand.take().filter(|_| is_taken) {
                let floor = floors.at_mut(member.seen.rank).expect("the grid came from this floor");
                floor.layers[member.seen.index].grid = grid;
            }
        }
    }
}
