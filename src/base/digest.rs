//! The hash behind fingerprints and the state hash. Saves store it, so it can never change.

use super::Mask;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// XXH3-64, whose output is frozen by its specification.
#[derive(Clone, Copy, Default)]
pub struct Digest(pub u64);

impl Digest {
    #[must_use]
    #[inline]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        Self(twox_hash::XxHash3_64::oneshot(bytes)).pair(self.0)
    }

    /// Like [`Self::bytes`]. The hash's code for this one length is much shorter than that for any.
    #[must_use]
    #[inline]
    pub fn mask(self, mask: Mask) -> Self {
        Self(twox_hash::XxHash3_64::oneshot(mask.as_bytes())).pair(self.0)
    }

    #[must_use]
    pub fn text(self, text: &str) -> Self {
        self.bytes(text.as_bytes())
    }

    #[must_use]
    pub fn number(self, number: impl Into<u64>) -> Self {
        Self(number.into()).pair(self.0)
    }

    #[inline]
    fn pair(self, before: u64) -> Self {
        Self(twox_hash::XxHash3_64::oneshot(bytemuck::bytes_of(&[before, self.0])))
    }
}

/// A remembered digest. A clone starts blank, because clones are made to be changed.
#[derive(Default, Debug)]
pub struct Memo(AtomicU64);

impl Memo {
    #[inline]
    pub fn get(&self, compute: impl FnOnce() -> u64) -> u64 {
        let mut digest = self.0.load(Relaxed);
        if digest == 0 {
            digest = compute();
            self.0.store(digest, Relaxed);
        }
        digest
    }

    #[inline]
    pub fn known(&self) -> Option<u64> {
        Some(self.0.load(Relaxed)).filter(|digest| *digest != 0)
    }

    /// A clone that keeps the digest.
    #[must_use]
    #[inline]
    pub fn copy(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }

    #[inline]
    pub fn forget(&mut self) {
        *self.0.get_mut() = 0;
    }
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}
