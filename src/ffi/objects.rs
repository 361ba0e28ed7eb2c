//! The handles of what belongs to no world: snapshots, reports, lists, writers and the like.

use super::slab::{HandleKind, Slab};
use crate::base::error::Result;
use parking_lot::Mutex;
use std::any::Any;
use std::sync::Arc;

/// Locked only to look a handle up; the work is done on a clone of the `Arc`.
static OBJECTS: Mutex<Slab<Arc<dyn Any + Send + Sync>, 24, 36>> = Mutex::new(Slab::new());

pub trait Object: Any + Send + Sync {
    const KIND: HandleKind;
}

pub fn create<T: Object>(object: T) -> Result<u64> {
    share(Arc::new(object))
}

fn share<T: Object>(object: Arc<T>) -> Result<u64> {
    OBJECTS.lock().insert(object).map(|key| T::KIND.tag(key))
}

pub fn get<T: Object>(handle: u64) -> Result<Arc<T>> {
    let key = T::KIND.untag(handle)?;
    let object = OBJECTS.lock().get(key).cloned();
    object.and_then(|object| object.downcast().ok()).ok_or_else(|| T::KIND.stale())
}

pub fn destroy<T: Object>(handle: u64) -> Result {
    if handle == 0 {
        return Ok(());
    }
    // Held until the table is unlocked, so that freeing a large snapshot keeps nobody waiting.
    let _object = get::<T>(handle)?;
    let removed = OBJECTS.lock().remove(T::KIND.untag(handle)?);
    removed.map(drop).ok_or_else(|| T::KIND.stale())
}

/// Gives an object a handle for the length of a callback.
pub fn lend<T: Object>(object: &Arc<T>, callback: impl FnOnce(u64) -> Result) -> Result {
    let handle = share(object.clone())?;
    let result = callback(handle);
    // The callback may have destroyed it already.
    drop(destroy::<T>(handle));
    result
}
