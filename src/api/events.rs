//! Events, and their receivers.

use super::arguments::name;
use super::types::Type;
use super::vault::Vault;
use crate::base::Name;
use crate::base::error::{Kind, Result, ensure, error};
use crate::base::limits::probe;
use std::sync::Arc;

fn subscribed(vault: &Vault, key: &Name, receiver: &str) -> Result<Name> {
    let found = vault.setup.types[key].receivers.get(receiver);
    found.cloned().ok_or_else(|| error!(NotFound, "{receiver:?} has not subscribed to type {key:?}"))
}

/// Drops the events that every receiver has read.
fn trim(vault: &mut Vault, key: &Name) {
    vault.live.state.events.trim(key, &vault.setup.types[key].receivers);
}

impl Type {
    /// Queues an event. It stays, in saves too, until every receiver has read it. While there is none, it stays.
    pub fn send_bytes(self, event: &[u8]) -> Result {
        self.with(|vault, schema| {
            schema.check_length(event.len())?;
            probe(event.len() as u64)?;
            vault.live.state.events.send(schema, event);
            Ok(())
        })
    }

    /// Adds a named receiver of the type's events. Saves keep its cursor by that name. Without one, it starts at
    /// the oldest event in the queue.
    pub fn subscribe(self, receiver: &str) -> Result {
        let receiver = name("receiver", receiver)?;
        self.with(|vault, schema| {
            let receivers = vault.setup_mut().receivers_mut(&schema.key);
            ensure!(
                !receivers.contains(&receiver),
                Duplicate,
                "{receiver:?} has subscribed to type {:?} already",
                schema.key
            );
            receivers.insert(receiver);
            Ok(())
        })
    }

    /// Removes a receiver, so that events no longer wait for it.
    pub fn unsubscribe(self, receiver: &str) -> Result {
        self.with(|vault, schema| {
            let receiver = subscribed(vault, &schema.key, receiver)?;
            vault.setup_mut().receivers_mut(&schema.key).remove(&receiver);
            trim(vault, &schema.key);
            Ok(())
        })
    }

    /// A receiver's next event, if it has not read them all.
    pub fn receive_bytes(self, receiver: &str) -> Result<Option<Arc<[u8]>>> {
        match self.receive_with(receiver, |event| Ok(event.clone())) {
            Err(error) if error.kind() == Kind::End => Ok(None),
            received => received.map(Some),
        }
    }

    /// The receiver moves on only if `accept`, which runs under the world's lock, succeeds.
    pub(crate) fn receive_with<R>(
        self,
        receiver: &str,
        accept: impl FnOnce(&Arc<[u8]>) -> Result<R>,
    ) -> Result<R> {
        self.with(|vault, schema| {
            let key = &schema.key;
            let receiver = subscribed(vault, key, receiver)?;
            let events = &mut vault.live.state.events;
            let event = events.peek(key, &receiver);
            let accepted = accept(
                event.ok_or_else(|| error!(End, "{receiver:?} has read every event of type {key:?}"))?,
            )?;
            events.advance(key, &receiver);
            trim(vault, key);
            Ok(accepted)
        })
    }

    /// How many events a receiver has yet to read.
    pub fn unread_events(self, receiver: &str) -> Result<usize> {
        self.with(|vault, schema| {
            Ok(vault.live.state.events.unread(&schema.key, &subscribed(vault, &schema.key, receiver)?))
        })
    }
}
