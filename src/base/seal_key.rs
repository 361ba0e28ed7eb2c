//! The secret with which a game seals what it saves.

use super::error::{Result, ensure};

/// The secret with which saves, parts, slots, store pages, patches and replays are encrypted and authenticated.
///
/// It keeps out casual editing, and protects saves whose key stays on a server. A key inside the game can be found.
///
/// ```
/// use tilevault::{ErrorKind, Level, SealKey, World};
///
/// let world = World::new()?;
/// world.set_seal_key(Some(SealKey::new([7; 32])?))?;
/// let save = world.save(Level::Low)?;
///
/// world.load(&save)?;
/// assert_eq!(World::new()?.load(&save).unwrap_err().kind(), ErrorKind::BadSeal);
/// # Ok::<(), tilevault::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct SealKey {
    pub(crate) secret: [u8; Self::BYTES],
    pub(crate) allows_unsealed: bool,
}

impl SealKey {
    /// The length of a key.
    pub const BYTES: usize = 32;

    /// Takes bytes from a source of random numbers, and not a password. It fails only in a build without the feature
    /// `seal`.
    pub fn new(secret: [u8; Self::BYTES]) -> Result<Self> {
        ensure!(
            cfg!(feature = "seal"),
            InvalidArgument,
            "this build of tilevault cannot seal, as it lacks the feature `seal`"
        );
        Ok(Self { secret, allows_unsealed: false })
    }

    /// Also takes what is not sealed, which is how a game that has shipped turns sealing on. Anyone can make such a save.
    #[must_use]
    pub fn allow_unsealed(self) -> Self {
        Self { allows_unsealed: true, ..self }
    }

    /// Whether both seal alike, or both do not seal.
    pub(crate) fn are_same(one: Option<&Self>, other: Option<&Self>) -> bool {
        one.map(|key| &key.secret) == other.map(|key| &key.secret)
    }
}

impl std::fmt::Debug for SealKey {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("SealKey").field("allows_unsealed", &self.allows_unsealed).finish_non_exhaustive()
    }
}
