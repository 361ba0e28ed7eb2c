//! The batches of earlier edits that a state keeps, indexed so that a part costs only those which concern it.

use super::Delta;
use crate::base::digest::Digest;
use crate::base::{Release, Trie};
use crate::entity::Bytes;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};
use triomphe::Arc as Shared;

/// A segment of a later tilevault, which saves repeat as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Carried {
    pub tag: u32,
    pub version: u32,
    pub bytes: Bytes,
}

/// The numbers are the format's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BatchKind {
    /// The edits have no place in the baseline, so they are set aside.
    Unplaced = 0,
    /// The baseline agrees with the edits, so the save's delta lacks them.
    Covered = 1,
    /// A copy of edits in the save's delta, which tells when and in which release they were made.
    Origin = 2,
}

/// Edits that are older than a save's delta.
#[derive(Clone, Debug)]
pub struct Batch {
    pub kind: BatchKind,
    /// The release in whose terms the edits are.
    pub release: Release,
    /// Stands for the baseline and the rules with which they were last tried. They wait until those change.
    pub tried: u64,
    pub edits: Delta,
    /// What a later tilevault put beside the edits.
    pub unknown: Vec<Carried>,
    /// A batch never changes, so all saves share one encoding of it.
    pub encoded: OnceLock<Bytes>,
}

impl Batch {
    pub fn new(kind: BatchKind, release: Release, tried: u64, edits: Delta) -> Self {
        Self { kind, release, tried, edits, unknown: Vec::new(), encoded: OnceLock::new() }
    }

    /// The same batch with other edits, unless nothing would be left of it.
    pub fn with_edits(&self, edits: Delta) -> Option<Arc<Self>> {
        let unknown = self.unknown.clone();
        let is_needed = edits.has_edits() || !unknown.is_empty();
        is_needed.then(|| Arc::new(Self { unknown, ..Self::new(self.kind, self.release, self.tried, edits) }))
    }
}

#[derive(Clone, Debug)]
pub struct KeptBatch {
    /// As in [`crate::base::Source`].
    pub sequence: u64,
    pub batch: Arc<Batch>,
}

/// Something that a batch can be about, as the batch's release names it.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Floor(&'a str),
    Chunk(u64),
    Cluster(&'a str),
    AnyEntity,
}

impl<'a> Subject<'a> {
    pub fn floors_and_chunks(edits: &'a Delta) -> impl Iterator<Item = Self> {
        let floors = edits.floors.iter().map(|floor| Self::Floor(&floor.id));
        floors.chain(edits.entities.iter().map(|chunk| Self::Chunk(chunk.number)))
    }

    fn all_of(edits: &'a Delta) -> impl Iterator<Item = Self> {
        let runs = edits.entities.chunk_by(|a, b| a.body.cluster == b.body.cluster);
        let clusters = runs.map(|run| Self::Cluster(&run[0].body.cluster));
        let any_entity = edits.entities.first().map(|_| Self::AnyEntity);
        Self::floors_and_chunks(edits).chain(clusters).chain(any_entity)
    }

    fn key(self) -> u64 {
        match self {
            Self::Floor(id) => Digest(0).text(id).0,
            Self::Cluster(name) => Digest(1).text(name).0,
            Self::Chunk(number) => number,
            Self::AnyEntity => u64::MAX,
        }
    }
}

/// By rising sequence number. Those with the same number are in the order in which they were added.
#[derive(Clone, Debug, Default)]
pub struct Batches {
    by_sequence: Trie<Shared<Vec<KeptBatch>>>,
    /// By the key of a subject, the sequence numbers of the batches about it.
    sequences: Trie<Shared<Trie<()>>>,
}

impl Batches {
    pub fn iter(&self) -> impl Iterator<Item = &KeptBatch> {
        self.by_sequence.values().flat_map(|group| group.iter())
    }

    /// Whether both have the very same batches.
    pub fn is(&self, other: &Self) -> bool {
        let mut is_same = true;
        self.by_sequence.diff(&other.by_sequence, |_, _, _| is_same = false);
        is_same
    }

    /// The batches that are about any of these subjects, in their order. Some others may be among them.
    pub fn about<'a>(&self, subjects: impl IntoIterator<Item = Subject<'a>>) -> Vec<&KeptBatch> {
        let groups =
            self.sequences_of(subjects).into_iter().filter_map(|sequence| self.by_sequence.get(sequence));
        groups.flat_map(|group| group.iter()).collect()
    }

    pub fn add(&mut self, kept: KeptBatch) {
        for subject in Subject::all_of(&kept.batch.edits) {
            Shared::make_mut(self.sequences.get_or_insert(subject.key(), Shared::default))
                .insert(kept.sequence, ());
        }
        Shared::make_mut(self.by_sequence.get_or_insert(kept.sequence, Shared::default)).push(kept);
    }

    /// Replaces each batch that [`Self::about`] gives by what is left of it.
    pub fn reduce<'a>(
        &mut self,
        subjects: impl IntoIterator<Item = Subject<'a>>,
        rest_of: impl Fn(&Arc<Batch>) -> Option<Arc<Batch>>,
    ) {
        for sequence in self.sequences_of(subjects) {
            let Some(group) = self.by_sequence.get(sequence) else { continue };
            let rests: Vec<_> = group.iter().filter_map(|kept| rest_of(&kept.batch)).collect();
            if !rests.iter().map(Arc::as_ptr).eq(group.iter().map(|kept| Arc::as_ptr(&kept.batch))) {
                self.remove(sequence);
                rests.into_iter().for_each(|batch| self.add(KeptBatch { sequence, batch }));
            }
        }
    }

    fn sequences_of<'a>(&self, subjects: impl IntoIterator<Item = Subject<'a>>) -> BTreeSet<u64> {
        if self.sequences.is_empty() {
            return BTreeSet::new();
        }
        let found = subjects.into_iter().filter_map(|subject| self.sequences.get(subject.key()));
        found.flat_map(|sequences| sequences.iter()).map(|(sequence, ())| sequence).collect()
    }

    fn remove(&mut self, sequence: u64) {
        let Some(group) = self.by_sequence.remove(sequence) else { return };
        for key in group.iter().flat_map(|kept| Subject::all_of(&kept.batch.edits)).map(Subject::key) {
            let Some(sequences) = self.sequences.get_mut(key).map(Shared::make_mut) else { continue };
            sequences.remove(sequence);
            if sequences.is_empty() {
                self.sequences.remove(key);
            }
        }
    }
}

impl FromIterator<KeptBatch> for Batches {
    fn from_iter<I: IntoIterator<Item = KeptBatch>>(all: I) -> Self {
        let mut batches = Self::default();
        all.into_iter().for_each(|kept| batches.add(kept));
        batches
    }
}
