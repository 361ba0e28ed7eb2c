//! The one error type: a permanent status number and a message for the programmer.

/// Each kind is the `TV_ERROR_*` status of the same name and number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Kind {
    NullPointer = 1,
    InvalidArgument = 2,
    StaleHandle = 3,
    WrongHandle = 4,
    InvalidUtf8 = 5,
    TooLarge = 6,
    BufferTooSmall = 7,
    Damaged = 8,
    NotFound = 9,
    Duplicate = 10,
    OutOfBounds = 11,
    DoesNotFit = 12,
    WrongType = 13,
    End = 14,
    NoBaseline = 15,
    BaselineSet = 16,
    BaselineChanged = 17,
    NewerFormat = 18,
    Version = 19,
    Refused = 20,
    StaleEntity = 21,
    Unloaded = 22,
    Conflict = 23,
    Io = 24,
    DiskFull = 25,
    OutOfMemory = 26,
    Panic = 27,
    Busy = 29,
}

/// Boxed, so that a `Result` of a small value travels in registers.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.1)]
pub struct Error(Box<(Kind, String)>);

pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    #[cold]
    #[inline(never)]
    pub fn new(kind: Kind, message: std::fmt::Arguments) -> Self {
        Self(Box::new((kind, message.to_string())))
    }

    pub fn kind(&self) -> Kind {
        self.0.0
    }

    /// Puts where it happened in front of the message.
    #[cold]
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        Self::new(self.kind(), format_args!("{place}: {self}"))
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
