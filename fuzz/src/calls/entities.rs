//! The calls on entities, types and events.

use super::Player;
use crate::game::zeroed;
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use tilevault::*;

impl Player<'_> {
    pub(super) fn on_entities(&mut self, world: tv_world, out: &mut u64) -> tv_status {
        let (of_type, ids) = (self.pick(|all| &all.types), [(); 2].map(|()| self.entity()));
        let (call, name, size, small) = (self.below(31), self.name(), 4 * self.below(5), self.below(4));
        let (mut value, chunk) =
            ([ids[1], self.byte().into(), 0, 0], [0, 1, 1 << 23, TV_CHUNK_ANY][small as usize]);
        let (bytes, links) = (value.as_mut_ptr().cast(), [0].as_slice());
        let (link_count, length) = (usize::from(size == 8), size as usize);
        let info =
            tv_type_info { key: name, shape: small, size, links: links.as_ptr(), link_count, ..zeroed() };
        let status = unsafe {
            match call {
                0 => tv_type_register(world, &info, out),
                1 => tv_entity_create(world, name, out),
                2 => tv_entity_create_keyed(world, name, self.name(), out),
                3 => tv_entity_find(world, name, out),
                4 => tv_entity_create_in_chunk(world, chunk, out, 1),
                5 => tv_entity_create_at(world, ids[0].wrapping_add(u64::from(small) << 32)),
                6 => tv_entity_destroy_many(world, ids.as_ptr(), 1 + small as usize % 2),
                7 => tv_entity_set_enabled(world, ids[0], small > 1),
                8 => tv_chunk_create(world, name, chunk, self.below(3), null_mut()),
                9 => tv_chunk_set_owner(world, chunk, self.below(3)),
                10 => tv_chunk_set_cluster(world, chunk, name),
                11 => tv_component_set(of_type, ids[0], bytes, length),
                12 => tv_component_get(of_type, ids[0], bytes, length, null_mut()),
                13 => tv_component_set_enabled(of_type, ids[0], small > 1),
                14 => tv_column_write(of_type, ids.as_ptr(), 2, bytes, 0),
                15 => tv_column_remove(of_type, ids.as_ptr(), 2),
                16 => tv_type_discard(world, name),
                17 => tv_event_send(of_type, bytes, length),
                18 => tv_event_subscribe(of_type, name),
                19 => tv_event_unsubscribe(of_type, name),
                20 => tv_event_receive(of_type, name, bytes, length, null_mut()),
                21 => self.register_described(world, tv_type_info { link_count: 0, ..info }, bytes, out),
                22 => tv_entity_set_cluster(world, ids[0], name),
                23 => tv_cluster_drop(world, name),
                24 => tv_entity_revert(world, ids[0]),
                25 => tv_entity_revert_keyed(world, name, out),
                26 => tv_cluster_revert(world, name),
                27 => tv_entity_supply(world, name, self.name(), out),
                28 => tv_component_supply(of_type, ids[0], bytes, length),
                29 => tv_cluster_evict(world, name),
                _ => tv_tracking_set_limit(world, small) | tv_tracking_advance(world),
            }
        };
        if matches!(call, 0 | 21) { &mut self.types } else { &mut self.entities }
            .extend(Some(*out).filter(|handle| *handle != 0));
        status
    }

    /// The fields mostly follow each other, so that many descriptions are sound.
    fn register_described(
        &mut self,
        world: tv_world,
        info: tv_type_info,
        defaults: *const c_void,
        out: &mut u64,
    ) -> tv_status {
        let mut end = 0;
        let fields = Vec::from_iter((0..self.below(4)).map(|_| {
            let (kind, offset, count) = (self.below(16), end, self.below(3));
            end += 1 << self.below(4);
            let (name, old_name) = (self.name(), Some(self.name()).filter(|_| self.below(4) == 1));
            let (struct_size, old_name) = (size_of::<tv_field>(), old_name.unwrap_or(null()));
            tv_field { struct_size, name, old_name, kind, offset, count, ..zeroed() }
        }));
        let defaults = if self.below(2) == 0 { null() } else { defaults };
        unsafe { tv_type_register_described(world, &info, fields.as_ptr(), fields.len(), defaults, out) }
    }
}
