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

    /// Stands for the events, but not for the cursors. It is never 0, which stands for no queue.
    pub fn check(&self) -> u32 {
        (self.schema.digest(self.events.summary()).0 as u32).max(1)
    }

    /// The cursors stay at their events.
    pub fn drop_oldest(&mut self, count: usize) {
        (0..count).for_each(|_| self.events.drop_oldest());
        self.cursors.retain(|_, cursor| {
            *cursor = cursor.saturating_sub(count);
            *cursor > 0
        });
    }

    fn cursor(&self, receiver: &str) -> usize {
        self.cursors.get(receiver).copied().unwrap_or(0)
    }
}

/// What a queue was before this world's receivers read from it, by which a patch still knows it.
#[derive(Clone, Copy, Debug)]
pub enum Unread {
    /// The [check](Queue::check) that it had after the last event was sent.
    AsSent(u32),
    /// The check that the last patch gave it.
    AsPatched(u32),
}

#[derive(Clone, Debug, Default)]
pub struct Events {
    /// The queues that are not empty, by their type's key.
    pub by_key: NameMap<Arc<Queue>>,
    /// This is in no hash and no save.
    pub before_reading: NameMap<Unread>,
}

impl Events {
    pub fn send(&mut self, schema: &SchemaRef, event: &[u8]) {
        let event = Bytes::from(schema.without_padding(event));
        let empty = || {
            Arc::new(Queue { schema: schema.clone(), events: Backlog::default(), cursors: BTreeMap::new() })
        };
        Arc::make_mut(self.by_key.get_or_insert(&schema.key, empty)).events.push(event);
        self.before_reading.remove(&schema.key);
    }

    pub fn unread(&self, key: &str, receiver: &str) -> usize {
        self.by_key.get(key).map_or(0, |queue| queue.events.len() - queue.cursor(receiver))
    }

    pub fn peek(&self, key: &str, receiver: &str) -> Option<&Bytes> {
        self.by_key.get(key).and_then(|queue| queue.events.get(queue.cursor(receiver)))
    }

    /// Moves a receiver past the event that [`Self::peek`] gave.
    pub fn advance(&mut self, key: &str, receiver: &Name) {
        if let Some(queue) = self.by_key.get_mut(key) {
            *Arc::make_mut(queue).cursors.entry(receiver.clone()).or_default() += 1;
        }
    }

    /// Drops the events that all of `receivers` have read.
    pub fn trim(&mut self, key: &str, receivers: &BTreeSet<Name>) {
        let Some(queue) = self.by_key.get_mut(key).map(Arc::make_mut) else { return };
        // A receiver without a cursor still waits for the oldest event.
        if queue.cursors.len() < receivers.len() {
            return;
        }
        let read = receivers.iter().map(|receiver| queue.cursor(receiver)).min().unwrap_or(0);
        if read > 0 && self.before_reading.get(key).is_none() {
            self.before_reading.insert(&queue.schema.key, Unread::AsSent(queue.check()));
        }
        queue.drop_oldest(read);
        if queue.events.is_empty() {
            self.by_key.remove(key);
        }
    }

    pub fn queues(&self) -> impl Iterator<Item = &Arc<Queue>> {
        self.by_key.sorted().into_iter().map(|(_, queue)| queue)
    }

    pub fn digest(&self) -> u64 {
        self.by_key.digest(|digest, queue| {
            let digest =
                queue.events.iter().fold(queue.schema.digest(digest), |digest, event| digest.bytes(event));
            queue
                .cursors
                .iter()
                .fold(digest, |digest: Digest, (name, read)| digest.text(name).number(*read as u64))
        })
    }
}
