//! One batch of edits on its way through a merge. Each step takes out what it places, and the rest is set aside.

use super::records::Records;
use super::route::Route;
use super::way::Way;
use crate::base::{Name, Release, Source};
use crate::state::{
    Batch, BatchKind, Carried, ChunkDelta, Delta, Fate, FloorDelta, Floors, KeptBatch, LayerDelta, Value,
};
use std::rc::Rc;
use std::sync::Arc;

pub(super) struct FloorEdits {
    /// The floor's edits, without those to its layers.
    pub saved: FloorDelta,
    /// The floor's id here, unless another has taken it.
    pub id: Option<Name>,
    pub layers: Vec<LayerEdits>,
}

pub(super) struct LayerEdits {
    pub saved: LayerDelta,
    pub way: Way,
    /// The layer that the cells go to, once that is known.
    pub z: Option<i32>,
    /// An earlier pass adds the layer. This one lists it as new only to have room for its cells.
    pub is_made_earlier: bool,
}

pub(super) struct EntityEdits {
    pub saved: ChunkDelta,
    /// The chunk's number here, unless another entity has taken its key.
    pub number: Option<u64>,
}

pub(super) struct Pass<'a> {
    pub sequence: u64,
    pub release: Release,
    /// The release in whose terms the edits are, once they are placed.
    pub terms: Release,
    pub route: Rc<Route<'a>>,
    /// The edits are the save's own delta, and not those of a batch.
    pub is_delta: bool,
    /// How many edits were set aside when the load began.
    pub weight_aside: u64,
    /// What the placed edits are marked with.
    pub source: Source,
    pub floors: Vec<FloorEdits>,
    pub variables: Vec<(Name, Option<Value>)>,
    pub entities: Vec<EntityEdits>,
    /// Things that the player made and the baseline has too, or removed and it lacks too, as they were saved.
    pub covered: Delta,
    /// Things that were removed on a guess, as the baseline names them.
    pub guessed: Delta,
    pub unknown: Vec<Carried>,
}

impl<'a> Pass<'a> {
    pub fn new(records: &Records<'a>, sequence: u64, release: Release, edits: Delta) -> Self {
        let route = records.route(release);
        let floor = |mut saved: FloorDelta| {
            let layer = |layer| LayerEdits {
                way: route.layer(&saved.id, &layer),
                saved: layer,
                z: None,
                is_made_earlier: false,
            };
            let layers = std::mem::take(&mut saved.layers).into_iter().map(layer).collect();
            FloorEdits { id: route.floor(&saved.id), saved, layers }
        };
        Self {
            sequence,
            release,
            terms: records.terms(release),
            is_delta: false,
            weight_aside: 0,
            source: Source::LATEST,
            floors: edits.floors.into_iter().map(floor).collect(),
            variables: edits.variables,
            entities: edits.entities.into_iter().map(|saved| EntityEdits { saved, number: None }).collect(),
            covered: Delta::default(),
            guessed: Delta::default(),
            unknown: Vec::new(),
            route,
        }
    }

    /// Turns what is left of the pass into batches.
    pub fn finish(self, records: &Records, shipped: &Floors) -> Vec<KeptBatch> {
        let floors = self.floors.into_iter().map(|FloorEdits { saved, layers, .. }| {
            let layers = layers.into_iter().map(|layer| layer.saved).filter(|layer| !layer.is_blank());
            FloorDelta { layers: layers.collect(), ..saved }
        });
        let unplaced = Delta {
            floors: floors.filter(|floor| !floor.is_blank()).collect(),
            entities: self
                .entities
                .into_iter()
                .map(|edits| edits.saved)
                .filter(|saved| !saved.is_blank())
                .collect(),
            ..Delta::default()
        };
        let leftovers = [
            (BatchKind::Unplaced, unplaced, self.unknown),
            (BatchKind::Covered, self.covered, Vec::new()),
            (BatchKind::Origin, self.guessed, Vec::new()),
        ];
        let mut batches = Vec::new();
        for (kind, mut edits, unknown) in leftovers {
            for floor in &mut edits.floors {
                floor.layers.sort_by_key(|layer| (layer.z, layer.fate == Fate::New));
                // The next load must see whether its own update changed the floor, whatever earlier ones did.
                let here = self.route.floor(&floor.id).and_then(|id| shipped.get(&id));
                floor.fingerprint = here.map_or(floor.fingerprint, |floor| floor.fingerprint());
            }
            // A store lists floors in another order than a plain save. It matters only for those that go to the end.
            edits.floors.sort_by_key(|floor| {
                let goes_to_the_end = floor.fate == Fate::New || floor.moved;
                (goes_to_the_end, (!goes_to_the_end).then(|| floor.id.clone()))
            });
            edits.entities.sort_by_key(|chunk| chunk.number);
            if edits.has_edits() || !unknown.is_empty() {
                let batch =
                    Batch { unknown, ..Batch::new(kind, self.release, records.tried(self.release), edits) };
                batches.push(KeptBatch { sequence: self.sequence, batch: Arc::new(batch) });
            }
        }
        batches
    }
}

impl Source {
    /// The latest edit stays as it is, since it is always in the present terms.
    pub(super) fn in_terms_of(self, release: Release) -> Self {
        if self == Self::LATEST { self } else { Self { release, ..self } }
    }

    /// The mark for a placed edit. The latest edit needs none if it differs from the baseline.
    pub(super) fn mark_if(self, is_covered: bool) -> Option<Self> {
        (is_covered || self != Self::LATEST).then_some(self)
    }
}
