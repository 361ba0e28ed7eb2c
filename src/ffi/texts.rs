//! Texts as C strings, for the list or report that lends them out.

use super::args::c_string;
use std::collections::BTreeMap;
use std::ffi::{CString, c_char};

/// It holds each text once, however often that comes.
pub struct Texts(BTreeMap<Box<str>, CString>);

impl Texts {
    pub fn of<'a>(all: impl Iterator<Item = &'a str>) -> Self {
        let mut texts = BTreeMap::new();
        for text in all {
            if !texts.contains_key(text) {
                texts.insert(text.into(), c_string(text));
            }
        }
        Self(texts)
    }

    /// The text must be one of those that were given.
    pub fn pointer(&self, text: &str) -> *const c_char {
        self.0[text].as_ptr()
    }
}
