//! What the files of the nouns share.

pub(super) use super::args::{self, Buffer, Growing, Out};
pub(super) use super::guard::{User, accepted, guard, guard_hot};
pub(super) use super::handles::{self, HandleKind, Member};
pub(super) use super::objects::{self, Lent, Stream};
pub(super) use super::*;
pub(super) use crate::base::error::{Error, Result, ensure, error};
pub(super) use parking_lot::Mutex;
pub(super) use std::ffi::{CString, c_char, c_void};
pub(super) use std::sync::Arc;
