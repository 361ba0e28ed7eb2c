//! Encrypting and authenticating with AES-256-GCM-SIV. `docs/format-seal.md` is the specification.

use crate::base::SealKey;
use crate::base::error::{Error, Result, ensure, error};
use crate::base::limits::reserve;

pub const TAG_BYTES: usize = 16;
/// In the version byte of a patch, a replay or a page.
const SEALED_BIT: u8 = 0x80;

pub type Tag = [u8; TAG_BYTES];

/// What is sealed. Each has a nonce of its own, so that none can pass for another.
///
/// The nonce is fixed so that the same state gives the same bytes. With this cipher, that shows only which are equal.
#[derive(Clone, Copy)]
pub enum Sealed {
    Save = 1,
    Page,
    Patch,
    Step,
}

impl Sealed {
    /// Encrypts `out` from `start` on and appends the tag, which also vouches for `beside`.
    pub fn seal(self, key: &SealKey, beside: &[u8], out: &mut Vec<u8>, start: usize) -> Result<Tag> {
        reserve(out, TAG_BYTES)?;
        let tag = cipher::encrypt(key, self.nonce(), beside, &mut out[start..])
            .ok_or_else(|| error!(TooLarge, "more than 64 GiB cannot be sealed"))?;
        out.extend(tag);
        Ok(tag)
    }

    /// Decrypts what [`Self::seal`] made where it lies, and gives it and its tag.
    pub fn open<'a>(self, key: &SealKey, beside: &[u8], sealed: &'a mut [u8]) -> Result<(&'a [u8], Tag)> {
        let (text, tag) = sealed.split_last_chunk_mut().ok_or_else(broken)?;
        cipher::decrypt(key, self.nonce(), beside, text, *tag).ok_or_else(broken)?;
        Ok((text, *tag))
    }

    /// Like [`Self::open`], into a copy.
    pub fn opened(self, key: &SealKey, beside: &[u8], sealed: &[u8]) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        reserve(&mut text, sealed.len())?;
        text.extend_from_slice(sealed);
        let length = self.open(key, beside, &mut text)?.0.len();
        text.truncate(length);
        Ok(text)
    }

    fn nonce(self) -> [u8; 12] {
        let mut nonce = *b"tilevault\0\0\0";
        nonce[11] = self as u8;
        nonce
    }
}

pub fn broken() -> Error {
    error!(BadSeal, "its seal does not hold: the key is wrong, or the bytes were changed on purpose")
}

pub fn no_key() -> Error {
    error!(BadSeal, "it is sealed, and no key was given")
}

/// The key that opens something, if it needs one. It refuses what the game's key, or its lack of one, does not take.
pub fn key_for(is_sealed: bool, key: Option<&SealKey>) -> Result<Option<&SealKey>> {
    if is_sealed {
        return key.map(Some).ok_or_else(no_key);
    }
    let is_allowed = key.is_none_or(|key| key.allows_unsealed);
    ensure!(is_allowed, BadSeal, "it is not sealed, and the key does not allow that");
    Ok(None)
}

pub fn version_byte(version: u8, key: Option<&SealKey>) -> u8 {
    if key.is_some() { version | SEALED_BIT } else { version }
}

/// Gives the version, and whether what follows is sealed.
pub fn split_version_byte(byte: u8) -> (u8, bool) {
    (byte & !SEALED_BIT, byte & SEALED_BIT != 0)
}

#[cfg(feature = "seal")]
mod cipher {
    use super::{SealKey, Tag};
    use aes_gcm_siv::{AeadInOut, Aes256GcmSiv, KeyInit};

    pub fn encrypt(key: &SealKey, nonce: [u8; 12], beside: &[u8], text: &mut [u8]) -> Option<Tag> {
        let cipher = Aes256GcmSiv::new(&key.secret.into());
        cipher.encrypt_inout_detached(&nonce.into(), beside, text.into()).ok().map(Into::into)
    }

    pub fn decrypt(key: &SealKey, nonce: [u8; 12], beside: &[u8], text: &mut [u8], tag: Tag) -> Option<()> {
        let cipher = Aes256GcmSiv::new(&key.secret.into());
        cipher.decrypt_inout_detached(&nonce.into(), beside, text.into(), &tag.into()).ok()
    }
}

#[cfg(not(feature = "seal"))]
mod cipher {
    use super::{SealKey, Tag};

    pub fn encrypt(_: &SealKey, _: [u8; 12], _: &[u8], _: &mut [u8]) -> Option<Tag> {
        unreachable!("no key can be made in this build")
    }

    pub fn decrypt(_: &SealKey, _: [u8; 12], _: &[u8], _: &mut [u8], _: Tag) -> Option<()> {
        unreachable!("no key can be made in this build")
    }
}
