//! Taking the delta of entities, component by component.

use crate::base::{Mask, Name, Shared};
use crate::entity::{Column, EntityChunk, MOVES};
use crate::state::{Aspect, ChunkDelta, EditedFields, Fate};
use std::collections::BTreeMap;
use triomphe::Arc;

impl ChunkDelta {
    /// The body is the chunk itself, so saving and loading new entities copies no column twice.
    pub fn of_new(number: u64, body: Arc<EntityChunk>) -> Self {
        let slots = body.used();
        Self { slots, reborn: slots, ..Self::blank(number, Fate::New, body) }
    }

    pub fn blank(number: u64, fate: Fate, body: Arc<EntityChunk>) -> Self {
        let (moved, slots, shipped, reborn, toggled, removed, fields) = Default::default();
        Self { number, fate, moved, slots, shipped, reborn, toggled, body, removed, fields }
    }

    pub fn is_blank(&self) -> bool {
        self.fate == Fate::Changed && !self.moved && self.slots.is_empty()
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

    pub(super) fn of_changed(number: u64, base: &EntityChunk, live: &EntityChunk) -> Self {
        let recycled =
            (base.reused() | live.reused()).filter(|index| base.reuses(index) != live.reuses(index));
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
            let could_have = if *key == MOVES.key { live.occupied } else { live.loaded() };
            let gone = base.slots_with(key) & !live.slots_with(key) & could_have & !reborn;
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
            fields: Vec::new(),
        }
    }

    /// The slots whose entity lives on, and so can have edits of its own.
    pub fn surviving(&self) -> Mask {
        self.slots & !self.reborn
    }

    /// What is changed about the surviving entities, each aspect with its slots.
    pub fn aspects(&self) -> Vec<(Aspect, Mask)> {
        let set = self.body.columns.iter().map(|column| (&column.schema.key, column.present));
        let removed = self.removed.iter().map(|(key, slots)| (key, *slots));
        let components = set.chain(removed).map(|(key, slots)| (Aspect::Component(key.clone()), slots));
        let all = components.chain([(Aspect::Enabled, self.toggled)]);
        all.map(|(aspect, slots)| (aspect, slots & self.surviving()))
            .filter(|(_, slots)| !slots.is_empty())
            .collect()
    }

    /// One that sets these aspects of shipped entities to what they are in `chunk`.
    pub fn of_aspects(number: u64, chunk: &EntityChunk, aspects: &[(Aspect, Mask)]) -> Self {
        let mut body = chunk.emptied();
        let mut slots = Mask::NONE;
        let mut toggled = Mask::NONE;
        let mut removed: BTreeMap<Name, Mask> = BTreeMap::new();
        for (aspect, its_slots) in aspects {
            slots = slots | *its_slots;
            let Aspect::Component(key) = aspect else {
                toggled = toggled | *its_slots;
                continue;
            };
            for column in chunk.columns_of(key) {
                body.lay(column, *its_slots);
            }
            let gone = *its_slots & !chunk.slots_with(key);
            if !gone.is_empty() {
                let all_gone = removed.entry(key.clone()).or_default();
                *all_gone = *all_gone | gone;
            }
        }
        body.copy_slots(chunk, slots);
        let removed = removed.into_iter().collect();
        let blank = Self::blank(number, Fate::Changed, Arc::new(body));
        Self { slots, shipped: slots, toggled, removed, ..blank }
    }

    /// Takes out the slots that `pick` gives for each aspect, and gives them as a delta of their own.
    pub fn extract_aspects(&mut self, mut pick: impl FnMut(&Aspect, Mask) -> Mask) -> Self {
        let mut picked = Vec::new();
        let mut left = Vec::new();
        for (aspect, slots) in self.aspects() {
            let its_pick = pick(&aspect, slots) & slots;
            picked.push((aspect.clone(), its_pick));
            left.push((aspect, slots & !its_pick));
        }
        let mut extracted = Self::of_aspects(self.number, &self.body, &picked);
        extracted.fields = self.fields_in(&extracted.body);
        if !extracted.slots.is_empty() {
            // A slot that had only the picked edits is no edit now. All other slots stay.
            let still_edited = left.iter().fold(Mask::NONE, |all, (_, slots)| all | *slots);
            *self = self.only(!extracted.slots | still_edited | self.body.unloaded);
            for (aspect, slots) in &picked {
                match aspect {
                    Aspect::Enabled => self.toggled = self.toggled & !*slots,
                    Aspect::Component(key) => {
                        Arc::make_mut(&mut self.body).remove(*slots, Some(key));
                        let of_key = self.removed.iter_mut().filter(|(its, _)| its == key);
                        for (_, gone) in of_key {
                            *gone = *gone & !*slots;
                        }
                    }
                }
            }
            self.removed.retain(|(_, gone)| !gone.is_empty());
            self.fields = self.fields_in(&self.body);
        }
        extracted
    }

    /// The edited fields of those components that `body` has.
    fn fields_in(&self, body: &EntityChunk) -> Vec<EditedFields> {
        let narrowed = |fields: &EditedFields| {
            let present = body.column(&fields.schema)?.present;
            Some(fields.map(|slots| slots & present)).filter(|fields| !fields.any().is_empty())
        };
        self.fields.iter().filter_map(narrowed).collect()
    }

    /// Only the edits to these slots.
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
            fields: self.fields_in(&body),
            body: Arc::new(body),
            removed: removed.filter(|(_, gone)| !gone.is_empty()).collect(),
            ..*self
        }
    }
}

/// Those of `slots` in which two chunks agree about one aspect.
pub fn agreement(ours: &EntityChunk, theirs: &EntityChunk, aspect: &Aspect, slots: Mask) -> Mask {
    let Aspect::Component(key) = aspect else { return slots & !(ours.disabled ^ theirs.disabled) };
    let both_lack = !(ours.slots_with(key) | theirs.slots_with(key));
    let pairs = ours.columns_of(key).filter_map(|column| Some((column, theirs.column(&column.schema)?)));
    slots & pairs.fold(both_lack, |same, (ours, theirs)| same | ours.agreement(theirs))
}
