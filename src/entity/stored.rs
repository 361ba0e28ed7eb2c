//! A chunk or a shelf in a world's trie, with what is remembered of its digest.

use super::EntityChunk;
use crate::base::digest::Memo;
use crate::base::{Mask, Shared, own};
use triomphe::Arc;

/// Each edited entity is hashed as it was and as it is. With many, hashing the shelf anew is cheaper.
const MAX_EDITED: usize = 32;

/// A shelf's digest is a sum over its entities, so after an edit only the edited ones need hashing.
#[derive(Clone, Debug)]
struct Untouched {
    edited: Mask,
    /// The sum for all other slots.
    digest: u64,
}

#[derive(Debug)]
pub(super) struct Stored {
    chunk: Arc<EntityChunk>,
    digest: Memo,
    /// It counts only while `digest` is blank.
    untouched: Option<Arc<Untouched>>,
}

/// An edit copies the entries beside its own, and those keep their digests.
impl Clone for Stored {
    fn clone(&self) -> Self {
        let digest = self.digest.copy();
        let untouched = self.untouched.as_ref().filter(|_| digest.known().is_none()).cloned();
        Self { chunk: self.chunk.clone(), digest, untouched }
    }
}

impl Shared for Stored {
    #[inline]
    fn is(&self, other: &Self) -> bool {
        self.chunk.is(&other.chunk)
    }
}

impl Stored {
    pub fn new(chunk: Arc<EntityChunk>) -> Self {
        Self { chunk, digest: Memo::default(), untouched: None }
    }

    #[inline]
    pub fn chunk(&self) -> &Arc<EntityChunk> {
        &self.chunk
    }

    /// The caller must change no slots but these.
    #[inline]
    pub fn chunk_mut(&mut self, slots: Mask) -> &mut EntityChunk {
        if self.chunk.is_shelf() {
            self.leave_out(slots);
        }
        self.digest.forget();
        own(&mut self.chunk)
    }

    fn leave_out(&mut self, slots: Mask) {
        let (edited, digest) = match (self.digest.known(), &self.untouched) {
            (Some(digest), _) => (Mask::NONE, digest),
            (None, Some(untouched)) if !slots.is_within(untouched.edited) => {
                (untouched.edited, untouched.digest)
            }
            (None, _) => return,
        };
        self.untouched = ((edited | slots).count() <= MAX_EDITED).then(|| {
            let digest = digest.wrapping_sub(self.chunk.digest_of_keyed(slots & !edited));
            Arc::new(Untouched { edited: edited | slots, digest })
        });
    }

    pub fn digest(&self, number: u64) -> u64 {
        self.digest.get(|| match &self.untouched {
            Some(untouched) => untouched.digest.wrapping_add(self.chunk.digest_of_keyed(untouched.edited)),
            None => self.chunk.digest(number),
        })
    }
}
