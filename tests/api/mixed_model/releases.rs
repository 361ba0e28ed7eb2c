//! The releases of a game: what each ships, updating to the next, and going back to the last for a while.

use super::plain::{Layer, State};
use super::stored::Keeper;
use super::{Game, MOVES_IN_A_GAME, types};
use crate::generated::KEEPS;
use crate::support::*;

impl Game {
    /// The next release, which may have edits and pins of its own.
    pub(super) fn build_release(&mut self) -> (Snapshot, State) {
        let mut maker = Self::new(self.shipped_entity_seed, self.corner, &self.floor);
        if maker.random.bool() {
            maker.supply_entity(0);
            maker.edit_this_entity(0);
        }
        self.release += 1;
        maker.random = self.random.fork();
        maker.world.add_layer("title", 0, "", (self.release, 1), 0);
        maker.ship_town(self.release);
        let keep = KEEPS[usize::from(maker.random.u8(..3) == 0)];
        maker.world.add_land(&self.floor, keep);
        maker.state.layers[0] = Some(Layer { keep, ..Layer::default() });
        (0..maker.random.u8(..3) * 3).for_each(|_| maker.edit_tiles());
        if maker.state.layers[1].take().is_some() {
            ok!(tv_floor_destroy(maker.world.floor("pit")));
        }
        (maker.world.snapshot(), maker.state)
    }

    pub(super) fn new_world(&self) -> World {
        let world = self.shipped.as_ref().map_or_else(World::new, |(maps, _)| World::starting_from(maps));
        for bytes in &self.records {
            let record = get!(tv_update_load(bytes.as_ptr(), bytes.len()));
            ok!(tv_world_add_update(world.0, record) | tv_update_destroy(record));
        }
        types::register(&world, self.release);
        ok!(tv_history_set_limit(world.0, MOVES_IN_A_GAME));
        world.use_key(self.key);
        world
    }

    pub(super) fn update(&mut self) {
        let Some((old_maps, old)) = self.shipped.take() else { return };
        let old_floor = self.floor.clone();
        let (shift, added_to_tiles) = ([0, 0, 3, 16][self.random.usize(..4)], self.random.u32(..2));
        if self.random.bool() {
            self.floor.push('+');
        }
        let (new_maps, new) = self.build_release();
        let [from, to] = [&old_maps, &new_maps].map(|maps| get!(tv_snapshot_get_release(maps.0)));
        let record = get!(tv_update_create(from, to));
        if self.floor != old_floor {
            ok!(tv_update_rename_floor(record, s!(old_floor), s!(self.floor)));
        }
        if shift != 0 {
            ok!(tv_update_shift(record, s!(old_floor), null(), shift, 0));
        }
        if added_to_tiles != 0 {
            ok!(tv_update_renumber(record, null(), null(), 1, 100, 1 + added_to_tiles));
        }
        let [land, pit] = &mut self.state.layers;
        let [old_land, new_land] = [&old, &new].map(|state| state.layers[0].as_ref().unwrap());
        *land = land.take().map(|land| land.carried(old_land, new_land, shift, added_to_tiles));
        *pit = pit.take().map(|pit| {
            let blank = Layer { keep: pit.keep, ..Layer::default() };
            if added_to_tiles == 0 { pit } else { pit.carried(&blank, &blank, 0, added_to_tiles) }
        });
        self.shipped = Some((new_maps, new));
        self.records.push(list!(u8, tv_update_save(record)));
        ok!(tv_update_destroy(record));
        self.last_release = Some((old_maps, old));
        self.go_on_in_this_release();
    }

    /// The last release has no record that leads back. The player goes on there, and loses nothing of either.
    pub(super) fn roll_back_and_return(&mut self) {
        let Some(older) = self.last_release.take() else { return };
        let (newer, record) = (self.shipped.replace(older), self.records.pop().unwrap());
        self.release -= 1;
        self.go_on_in_this_release();
        for _ in 0..self.random.u8(..3) {
            self.edit_town();
            self.edit_guard();
            self.edit_spawned();
        }
        let shows_the_land = call!(tv_floor_find(self.world.0, s!(self.floor), &mut 0)) == TV_OK;
        let keeps_squares = shows_the_land && self.shipped_land().keep == TV_KEEP_SQUARES;
        self.check_town();
        self.check_entities();

        self.last_release = std::mem::replace(&mut self.shipped, newer);
        self.records.push(record);
        self.release += 1;
        self.go_on_in_this_release();
        if keeps_squares {
            let shipped = self.shipped_land().clone();
            self.state.layers[0].as_mut().unwrap().keep_edits(&shipped);
        }
        self.state.layers.iter_mut().flatten().for_each(Layer::forget_terrain);
    }

    fn shipped_land(&self) -> &Layer {
        self.shipped.as_ref().and_then(|(_, state)| state.layers[0].as_ref()).unwrap()
    }

    fn go_on_in_this_release(&mut self) {
        let (world, level) = (self.new_world(), LEVELS[self.random.usize(..3)]);
        let notes = self.carry_to(&world, || self.world.save(level));
        self.outcome.notes.extend(notes);
        self.world = world;
        self.keeper.get_mut().iter_mut().for_each(Keeper::forget_release);
        self.snapshots.clear();
        self.floor_parts.clear();
        self.start_over();
    }
}
