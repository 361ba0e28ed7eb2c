//! The handles of what belongs to no world: snapshots, reports, lists, writers and the like.
//!
//! Each object has a place with a lock of its own, so calls on two objects never wait for each other.

use super::handles::{HandleKind, KEY_BITS};
use crate::api::Places;
use crate::base::error::Result;
use std::any::Any;
use std::sync::Arc;

const INDEX_BITS: u32 = 24;
/// No handle has this key, since it has more bits than a key may.
const NO_KEY: u64 = u64::MAX;

/// What lies in one place.
struct Held<T> {
    key: u64,
    /// A callback has the object, and whoever lent it takes it back.
    is_borrowed: bool,
    object: Option<T>,
}

impl<T> Default for Held<T> {
    fn default() -> Self {
        Self { key: NO_KEY, is_borrowed: false, object: None }
    }
}

impl<T> Held<T> {
    #[inline(always)]
    fn open(&mut self, kind: HandleKind, key: u64) -> Result<&mut T> {
        self.object.as_mut().filter(|_| self.key == key).ok_or_else(|| kind.stale())
    }
}

pub struct Table<T>(Places<Held<T>, INDEX_BITS, { KEY_BITS - INDEX_BITS }>);

impl<T> Table<T> {
    pub const fn new() -> Self {
        Self(Places::new())
    }

    fn insert(&self, kind: HandleKind, object: T) -> Result<u64> {
        let (key, place) = self.0.claim()?;
        *place.briefly() = Held { key, is_borrowed: false, object: Some(object) };
        Ok(kind.handle(key))
    }

    #[inline(always)]
    fn briefly<R>(&self, kind: HandleKind, handle: u64, work: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        let key = kind.key(handle)?;
        work(self.0.find(key).ok_or_else(|| kind.stale())?.briefly().open(kind, key)?)
    }

    /// Makes a handle stale. It gives the object, so that freeing a large one keeps nobody waiting.
    fn remove(&self, kind: HandleKind, handle: u64) -> Result<Option<T>> {
        let key = kind.key(handle)?;
        let mut held = self.0.find(key).ok_or_else(|| kind.stale())?.briefly();
        held.open(kind, key)?;
        held.key = NO_KEY;
        if held.is_borrowed {
            return Ok(None);
        }
        let object = held.object.take();
        drop(held);
        self.0.release(key);
        Ok(object)
    }
}

/// What C can have a handle to, and many threads can use at once. A call works on a clone of its `Arc`.
pub trait Lent: Any + Send + Sync {
    const KIND: HandleKind;
}

static SHARED: Table<Arc<dyn Any + Send + Sync>> = Table::new();

pub fn create<T: Lent>(object: T) -> Result<u64> {
    SHARED.insert(T::KIND, Arc::new(object))
}

pub fn get<T: Lent>(handle: u64) -> Result<Arc<T>> {
    let object = SHARED.briefly(T::KIND, handle, |object| Ok(object.clone()))?;
    object.downcast().map_err(|_| T::KIND.stale())
}

pub fn destroy<T: Lent>(handle: u64) -> Result {
    if handle == 0 {
        return Ok(());
    }
    // A forged handle may name an object of another kind.
    get::<T>(handle)?;
    SHARED.remove(T::KIND, handle).map(drop)
}

/// What C calls once for each value: a writer, a reader or a cursor. A call works on it in its place, under that lock.
pub trait Stream: Sized + 'static {
    const KIND: HandleKind;

    fn table() -> &'static Table<Self>;

    fn into_handle(self) -> Result<u64> {
        Self::table().insert(Self::KIND, self)
    }

    fn destroy(handle: u64) -> Result {
        if handle == 0 { Ok(()) } else { Self::table().remove(Self::KIND, handle).map(drop) }
    }

    fn with<R>(handle: u64, work: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        let key = Self::KIND.key(handle)?;
        let place = Self::table().0.find(key).ok_or_else(|| Self::KIND.stale())?;
        work(place.wait().value.open(Self::KIND, key)?)
    }

    /// Like [`Self::with`], for work of nanoseconds.
    #[inline(always)]
    fn briefly<R>(handle: u64, work: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        Self::table().briefly(Self::KIND, handle, work)
    }
}

/// Makes a type a [`Stream`], with a table of its own.
macro_rules! stream {
    ($type:ty, $kind:ident) => {
        impl Stream for $type {
            const KIND: HandleKind = HandleKind::$kind;

            #[inline(always)]
            fn table() -> &'static objects::Table<Self> {
                static TABLE: objects::Table<$type> = objects::Table::new();
                &TABLE
            }
        }
    };
}

pub(super) use stream;

/// Gives a writer or a reader a handle for the length of a callback.
pub fn lend<T: Stream + Default>(object: &mut T, callback: impl FnOnce(u64) -> Result) -> Result {
    let (key, place) = T::table().0.claim()?;
    *place.briefly() = Held { key, is_borrowed: true, object: Some(std::mem::take(object)) };
    let result = callback(T::KIND.handle(key));
    *object = std::mem::take(&mut *place.briefly()).object.expect("destroying leaves a borrowed object");
    T::table().0.release(key);
    result
}
