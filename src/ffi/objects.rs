//! The handles of what belongs to no world: snapshots, reports, lists, writers and the like.

use super::handles::{HandleKind, KEY_BITS};
use crate::base::Slab;
use crate::base::error::Result;
use parking_lot::Mutex;
use std::any::Any;
use std::sync::Arc;

const INDEX_BITS: u32 = 24;

type Objects = Slab<Arc<dyn Any + Send + Sync>, INDEX_BITS, { KEY_BITS - INDEX_BITS }>;

/// Locked only to look a handle up; the work is done on a clone of the `Arc`.
static OBJECTS: Mutex<Objects> = Mutex::new(Slab::new());

/// What C can have a handle to.
pub trait Lent: Any + Send + Sync {
    const KIND: HandleKind;
}

pub fn create<T: Lent>(object: T) -> Result<u64> {
    share(Arc::new(object))
}

fn share<T: Lent>(object: Arc<T>) -> Result<u64> {
    OBJECTS.lock().insert(object).map(|key| T::KIND.handle(key))
}

pub fn get<T: Lent>(handle: u64) -> Result<Arc<T>> {
    let key = T::KIND.key(handle)?;
    let object = OBJECTS.lock().get(key).cloned();
    object.and_then(|object| object.downcast().ok()).ok_or_else(|| T::KIND.stale())
}

pub fn destroy<T: Lent>(handle: u64) -> Result {
    if handle == 0 {
        return Ok(());
    }
    // Held until the table is unlocked, so that freeing a large snapshot keeps nobody waiting.
    let _object = get::<T>(handle)?;
    let removed = OBJECTS.lock().remove(T::KIND.key(handle)?);
    removed.map(drop).ok_or_else(|| T::KIND.stale())
}

/// Gives a writer or a reader a handle for the length of a callback.
pub fn lend<T: Default>(object: &mut T, callback: impl FnOnce(u64) -> Result) -> Result
where
    Mutex<T>: Lent,
{
    let lent = Arc::new(Mutex::new(std::mem::take(object)));
    let handle = share(lent.clone())?;
    let result = callback(handle);
    // The callback may have destroyed it already.
    destroy::<Mutex<T>>(handle).ok();
    *object = std::mem::take(&mut lent.lock());
    result
}
