//! Taking the delta of entities, component by component.

use super::Fate;
use crate::entity::{Column, Entities, EntityChunk};
use crate::grid::{Mask, Name, Shared};
use triomphe::Arc;

#[derive(Clone, Debug)]
pub struct ChunkDelta {
    pub number: u64,
    pub fate: Fate,
    /// Its cluster or its owner is not the baseline's.
    pub moved: bool,
    /// The slots that differ in any way. Each mask below is a part of it.
    pub slots: Mask,
    /// The slots that hold an entity in the baseline.
    pub shipped: Mask,
    /// The slots whose entity was created or destroyed. None of the baseline's components apply to them.
    pub reborn: Mask,
    /// The other slots whose entity was enabled or disabled.
    pub toggled: Mask,
    /// The state of `slots`, with only the components that were set.
    pub body: Arc<EntityChunk>,
    /// The components that were removed, by key in name order.
    pub removed: Vec<(Name, Mask)>,
}

impl ChunkDelta {
    /// The body is the chunk itself, so saving and loading new entities copies no column twice.
    pub fn of_new(number: u64, body: Arc<EntityChunk>) -> Self {
        let slots = body.used();
        Self { slots, reborn: slots, ..Self::blank(number, Fate::New, body) }
    }

    pub fn blank(number: u64, fate: Fate, body: Arc<EntityChunk>) -> Self {
        let (moved, slots, shipped, reborn, toggled, removed) = Default::default();
        Self { number, fate, moved, slots, shipped, reborn, toggled, body, removed }
    }

    pub fn is_blank(&self) -> bool {
        self.fate == Fate::Changed && !self.moved && self.slots.is_empty()
    }

    pub fn list(base: &Entities, live: &Entities) -> Vec<Self> {
        let mut chunks = Vec::new();
        base.chunks().diff(live.chunks(), |number, old, new| chunks.extend(Self::between(number, old, new)));
        chunks
    }

    pub fn between(
        number: u64,
        base: Option<&Arc<EntityChunk>>,
        live: Option<&Arc<EntityChunk>>,
    ) -> Option<Self> {
        match (base, live) {
            (Some(base), Some(live)) => {
                Some(Self::of_changed(number, base, live)).filter(|delta| !delta.is_blank())
            }
            (Some(base), None) => Some(Self::blank(number, Fate::Removed, Arc::new(base.emptied()))),
            (None, live) => live.map(|live| Self::of_new(number, live.clone())),
        }
    }

    fn of_changed(number: u64, base: &EntityChunk, live: &EntityChunk) -> Self {
        let recycled = (base.reused() | live.reused()).filter(|slot| base.reuses(slot) != live.reuses(slot));
        let reborn = recycled | base.occupied ^ live.occupied;
        let toggled = (base.disabled ^ live.disabled) & !reborn;
        let mut slots = reborn | toggled | base.unloaded ^ live.unloaded;

        let mut body = live.emptied();
        for column in &live.columns {
            let same = match base.column(&column.schema) {
                Some(old) if old.is(column) => column.present,
                Some(old) => Column::agreement(old, column),
                None => Mask::NONE,
            };
            let set = column.present & (reborn | !same);
            body.lay(column, set);
            slots = slots | set;
        }

        let mut removed = Vec::new();
        for columns in base.columns.chunk_by(|a, b| a.schema.key == b.schema.key) {
            let key = &columns[0].schema.key;
            let gone = base.slots_with(key) & !live.slots_with(key) & live.loaded() & !reborn;
            if !gone.is_empty() {
                removed.push((key.clone(), gone));
                slots = slots | gone;
            }
        }

        body.copy_slots(live, slots);
        let moved = (&base.cluster, base.foreign) != (&live.cluster, live.foreign);
        let shipped = base.occupied & slots;
        Self {
            number,
            fate: Fate::Changed,
            moved,
            slots,
            shipped,
            reborn,
            toggled,
            body: Arc::new(body),
            removed,
        }
    }

    /// The part that concerns these slots.
    #[must_use]
    pub fn only(&self, slots: Mask) -> Self {
        if (self.slots & !slots).is_empty() {
            return self.clone();
        }
        let mut body = self.body.emptied();
        body.copy_entities(&self.body, slots);
        let removed = self.removed.iter().map(|(key, gone)| (key.clone(), *gone & slots));
        Self {
            slots: self.slots & slots,
            shipped: self.shipped & slots,
            reborn: self.reborn & slots,
            toggled: self.toggled & slots,
            body: Arc::new(body),
            removed: removed.filter(|(_, gone)| !gone.is_empty()).collect(),
            ..*self
        }
    }
}
