//! What a handle is made of: its kind in the top byte, and under that the key of what it names.

use crate::api::{BorrowedWorld, Floor, Layer, Type, World};
use crate::base::error::{Error, Result, error};

/// The bits that are left for the key. There is room for 255 kinds.
pub(super) const KEY_BITS: u32 = 56;

macro_rules! handle_kinds {
    ($($kind:ident),+) => {
        /// Each kind is the `tv_*` type of the same name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum HandleKind {
            $($kind),+
        }

        const KINDS: &[HandleKind] = &[$(HandleKind::$kind),+];
    };
}

handle_kinds!(
    World, Floor, Layer, Type, Snapshot, Changes, Cursor, Report, Catalog, Names, Writer, Reader, Update,
    Store, Recorder, Replay
);

impl HandleKind {
    /// No handle is 0, or any other small number. The first hexadecimal digit tells the common kinds apart.
    #[inline(always)]
    fn tag(self) -> u64 {
        u64::from((self as u8 + 1).rotate_left(4))
    }

    pub fn handle(self, key: u64) -> u64 {
        self.tag() << KEY_BITS | key
    }

    /// The key in a handle, which must be of this kind.
    #[inline(always)]
    pub fn key(self, handle: u64) -> Result<u64> {
        if handle >> KEY_BITS == self.tag() {
            Ok(handle & ((1 << KEY_BITS) - 1))
        } else {
            Err(self.mistaken(handle))
        }
    }

    fn name(self) -> String {
        format!("tv_{self:?}").to_ascii_lowercase()
    }

    #[cold]
    fn mistaken(self, handle: u64) -> Error {
        match KINDS.iter().find(|kind| kind.tag() == handle >> KEY_BITS) {
            Some(given) => {
                error!(WrongHandle, "a {} was given where a {} is needed", given.name(), self.name())
            }
            None if handle >> (KEY_BITS + 4) == self.tag() >> 4 => self.stale(),
            None => error!(WrongHandle, "{handle:#x} is no handle; a {} is needed", self.name()),
        }
    }

    #[cold]
    pub fn stale(self) -> Error {
        error!(StaleHandle, "the {} is stale: what it named has been destroyed", self.name())
    }
}

pub fn world(handle: u64) -> Result<BorrowedWorld> {
    HandleKind::World.key(handle).map(World::borrowed)
}

/// From here on the world is C's to destroy.
pub fn of_world(world: World) -> u64 {
    HandleKind::World.handle(BorrowedWorld::new(world).key())
}

/// A floor, a layer or a type. The Rust API knows each by a key too, and checks that key itself.
pub trait Member: Sized {
    fn open(handle: u64) -> Result<Self>;
    fn handle(self) -> u64;
}

macro_rules! members {
    ($($member:ident),+) => {$(
        impl Member for $member {
            #[inline(always)]
            fn open(handle: u64) -> Result<Self> {
                HandleKind::$member.key(handle).map(Self)
            }

            fn handle(self) -> u64 {
                HandleKind::$member.handle(self.0)
            }
        }
    )+};
}

members!(Floor, Layer, Type);
