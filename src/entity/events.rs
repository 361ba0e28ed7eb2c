//! Event queues. A queue holds an event until every receiver has read it.

use super::backlog::Backlog;
use super::{Bytes, Id, SchemaRef};
use crate::base::digest::Digest;
use crate::base::{Name, NameMap};
use std::collections::{BTreeMap, BTreeSet};
use triomphe::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Queue {
    pub schema: SchemaRef,
    pub events: Backlog,
    /// How many of `events` each receiver has read; never 0.
    pub cursors: BTreeMap<Name, usize>,
}

impl Queue {
    pub fn relink(&mut self, map: &mut impl FnMut(Id) -> Option<Id>) {
        let relinked = |mut event: Bytes| {
            self.schema.relink(Bytes::make_mut(&mut event), map);
            event
        };
        self.events = self.events.iter().cloned().map(relinked).collect();
    }

    fn cursor(&self, receiver: &str) -> usize {
        self.cursors.get(receiver).copied().unwrap_or(0)
    }
}

/// The queues that are not empty, by their type's key.
#[derive(Clone, Debug, Default)]
pub struct Events(pub NameMap<Arc<Queue>>);

impl Events {
    pub fn send(&mut self, schema: &SchemaRef, event: &[u8]) {
        let event = Bytes::from(schema.without_padding(event));
        let empty = || {
            Arc::new(Queue { schema: schema.clone(), events: Backlog::default(), cursors: BTreeMap::new() })
        };
        Arc::make_mut(self.0.get_or_insert(&schema.key, empty)).events.push(event);
    }

    pub fn unread(&self, key: &str, receiver: &str) -> usize {
        self.0.get(key).map_or(0, |queue| queue.events.len() - queue.cursor(receiver))
    }

    pub fn peek(&self, key: &str, receiver: &str) -> Option<&Bytes> {
        self.0.get(key).and_then(|queue| queue.events.get(queue.cursor(receiver)))
    }

    /// Moves a receiver past the event that [`Self::peek`] gave.
    pub fn advance(&mut self, key: &str, receiver: &Name) {
        if let Some(queue) = self.0.get_mut(key) {
            *Arc::make_mut(queue).cursors.entry(receiver.clone()).or_default() += 1;
        }
    }

    /// Drops the events that all of `receivers` have read.
    pub fn trim(&mut self, key: &str, receivers: &BTreeSet<Name>) {
        let Some(queue) = self.0.get_mut(key).map(Arc::make_mut) else { return };
        // A receiver without a cursor still waits for the oldest event.
        if queue.cursors.len() < receivers.len() {
            return;
        }
        let read = receivers.iter().map(|receiver| queue.cursor(receiver)).min().unwrap_or(0);
        (0..read).for_each(|_| queue.events.drop_oldest());
        queue.cursors.retain(|_, cursor| {
            *cursor = cursor.saturating_sub(read);
            *cursor > 0
        });
        if queue.events.is_empty() {
            self.0.remove(key);
        }
    }

    pub fn queues(&self) -> impl Iterator<Item = &Arc<Queue>> {
        self.0.sorted().into_iter().map(|(_, queue)| queue)
    }

    pub fn digest(&self) -> u64 {
        self.0.digest(|digest, queue| {
            let digest =
                queue.events.iter().fold(queue.schema.digest(digest), |digest, event| digest.bytes(event));
            queue
                .cursors
                .iter()
                .fold(digest, |digest: Digest, (name, read)| digest.text(name).number(*read as u64))
        })
    }
}
