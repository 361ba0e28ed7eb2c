//! The one error type: a permanent status number and a message for the programmer.

/// Why a call failed. Each kind is the `TV_ERROR_*` status of the same name and number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
#[non_exhaustive]
pub enum Kind {
    /// A pointer that the C API needs is NULL.
    NullPointer = 1,
    /// An argument makes no sense. The message says which.
    InvalidArgument = 2,
    /// The world, floor or layer no longer exists.
    StaleHandle = 3,
    /// A handle is of another kind, or belongs to another world.
    WrongHandle = 4,
    /// A text is not UTF-8.
    InvalidUtf8 = 5,
    /// A size is past one of the limits.
    TooLarge = 6,
    /// The buffer cannot hold the result.
    BufferTooSmall = 7,
    /// The bytes are not a whole save.
    Damaged = 8,
    /// Nothing has this name or id.
    NotFound = 9,
    /// Something has this name or id already.
    Duplicate = 10,
    /// The cell or rectangle lies outside the layer.
    OutOfBounds = 11,
    /// The value does not fit the cell or the type that was asked for.
    DoesNotFit = 12,
    /// The value or the save is of another type or kind.
    WrongType = 13,
    /// A reader has nothing left.
    End = 14,
    /// The call needs a baseline, and the world has none.
    NoBaseline = 15,
    /// The world has a baseline already.
    BaselineSet = 16,
    /// The save was made on another baseline, and the load was told to refuse that.
    BaselineChanged = 17,
    /// The save needs a later tilevault.
    NewerFormat = 18,
    /// The game cannot read the stored version of a section or a type.
    Version = 19,
    /// One of the game's callbacks returned an error.
    Refused = 20,
    /// The entity was destroyed, or never existed.
    StaleEntity = 21,
    /// The entity exists, but is not in memory.
    Unloaded = 22,
    /// The call would overwrite something that is in use.
    Conflict = 23,
    /// A file could not be read or written.
    Io = 24,
    /// The disk has no room for the save.
    DiskFull = 25,
    /// The memory for the call could not be had.
    OutOfMemory = 26,
    /// The library met a fault of its own, and the world refuses to save.
    Panic = 27,
    /// Another writer held the folder's lock for too long.
    Busy = 29,
    /// The world is not in the state that the patch starts from.
    OutOfSync = 30,
    /// The checksums hold, but the seal does not: the key is wrong or missing, or the bytes were changed on purpose.
    BadSeal = 31,
}

/// A failure: its [kind](Error::kind), and a message that names the cause.
// Boxed, so that a `Result` of a small value travels in registers.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.1)]
pub struct Error(Box<(Kind, String)>);

/// What every call that can fail returns.
// It takes an error type too, so that `use tilevault::*` does not spoil a program's own `Result<T, E>`.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

impl Error {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(kind: Kind, message: std::fmt::Arguments) -> Self {
        Self(Box::new((kind, message.to_string())))
    }

    /// The error with which a callback of the game stops a save or a load.
    pub fn refused(reason: impl std::fmt::Display) -> Self {
        Self::new(Kind::Refused, format_args!("{reason}"))
    }

    /// The part of the error on which a program decides.
    pub fn kind(&self) -> Kind {
        self.0.0
    }

    /// Whatever a callback fails with counts as its refusal, so that it is not taken for damage to the save.
    pub(crate) fn into_refusal(mut self) -> Self {
        self.0.0 = Kind::Refused;
        self
    }

    /// Puts where it happened in front of the message.
    #[cold]
    pub(crate) fn within(self, context: impl std::fmt::Display) -> Self {
        Self::new(self.kind(), format_args!("{context}: {self}"))
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        use std::io::ErrorKind::{QuotaExceeded, StorageFull};
        let kind =
            if matches!(error.kind(), StorageFull | QuotaExceeded) { Kind::DiskFull } else { Kind::Io };
        Self::new(kind, format_args!("{error}"))
    }
}

/// For a lookup whose answer may well be that there is no such thing.
///
/// ```
/// use tilevault::{Optional, World};
///
/// assert!(World::new()?.floor("attic").optional()?.is_none());
/// # Ok::<(), tilevault::Error>(())
/// ```
pub trait Optional<T> {
    /// Turns [`Kind::NotFound`] into `None`, and keeps every other error.
    fn optional(self) -> Result<Option<T>>;
}

impl<T> Optional<T> for Result<T> {
    fn optional(self) -> Result<Option<T>> {
        match self {
            Err(error) if error.kind() == Kind::NotFound => Ok(None),
            other => other.map(Some),
        }
    }
}

/// `error!(Kind, "format", ...)`. Users' names go through `{:?}`, which escapes control characters.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::base::error::Error::new($crate::base::error::Kind::$kind, format_args!($($message)+))
    };
}

macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        if !$condition {
            return Err($crate::base::error::error!($($error)+));
        }
    };
}

pub(crate) use {ensure, error};
