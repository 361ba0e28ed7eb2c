//! The marks on shipped entities. `base::Marks` says what they are for.

use crate::base::{Marks, Mask, Name, Source, Trie};
use crate::entity::{Field, Schema};
use std::collections::BTreeMap;
use triomphe::Arc;

/// What an edit to an entity can be about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    Enabled,
    Component(Name),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Marked {
    Aspect(Aspect),
    /// A field that the player edited, and that the baseline agrees with. The component's own enabled flag counts as
    /// a field with no name.
    Field {
        key: Name,
        name: Option<Name>,
    },
}

impl Marked {
    pub fn field(schema: &Schema, field: Option<&Field>) -> Self {
        Self::Field { key: schema.key.clone(), name: field.map(|field| field.name.clone()) }
    }
}

pub type ChunkMarks = BTreeMap<Marked, Marks>;

/// By chunk.
#[derive(Clone, Debug, Default)]
pub struct EntityMarks(Trie<Arc<ChunkMarks>>);

impl EntityMarks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn chunk(&self, number: u64) -> Option<&ChunkMarks> {
        self.0.get(number).map(|marks| &**marks)
    }

    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|(number, _)| number)
    }

    pub fn has(&self, number: u64, marked: &Marked, index: usize) -> bool {
        self.chunk(number)
            .and_then(|all| all.get(marked))
            .is_some_and(|marks| marks.overlaps(Mask::one(index)))
    }

    pub fn add(&mut self, number: u64, marked: Marked, source: Source, slots: Mask) {
        if !slots.is_empty() {
            let marks = Arc::make_mut(self.0.get_or_insert(number, Default::default));
            marks.entry(marked).or_default().add(source, slots);
        }
    }

    /// Removes all marks from these slots.
    pub fn remove(&mut self, number: u64, slots: Mask) {
        self.remove_where(number, slots, |_| true);
    }

    pub fn remove_where(&mut self, number: u64, slots: Mask, is_meant: impl Fn(&Marked) -> bool) {
        let is_marked =
            |all: &ChunkMarks| all.iter().any(|(its, marks)| marks.overlaps(slots) && is_meant(its));
        if !self.chunk(number).is_some_and(is_marked) {
            return;
        }
        let all = Arc::make_mut(self.0.get_or_insert(number, Default::default));
        all.retain(|its, marks| {
            if is_meant(its) {
                marks.remove(slots);
            }
            !marks.is_empty()
        });
        if all.is_empty() {
            self.0.remove(number);
        }
    }

    /// Makes the marks of these slots what they are in `other`.
    pub fn copy(&mut self, other: &Self, number: u64, slots: Mask) {
        self.remove(number, slots);
        for (what, marks) in other.chunk(number).into_iter().flatten() {
            for (source, marked) in marks.iter() {
                self.add(number, what.clone(), source, marked & slots);
            }
        }
    }

    /// Gives the marked fields of one type their new names, and forgets those that have none.
    pub fn rename_fields(&mut self, of_type: &str, new_name: impl Fn(&Name) -> Option<Name>) {
        let renamed = |(marked, marks): (&Marked, &Marks)| match marked {
            Marked::Field { key, name: Some(name) } if **key == *of_type => {
                Some((Marked::Field { key: key.clone(), name: Some(new_name(name)?) }, marks.clone()))
            }
            _ => Some((marked.clone(), marks.clone())),
        };
        for (number, all) in self.0.clone().iter() {
            self.0.insert(number, Arc::new(all.iter().filter_map(renamed).collect()));
        }
    }
}
