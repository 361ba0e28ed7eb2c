//! Lists of names

use super::prelude::*;

/// A list of strings, as they were when it was made.
pub type tv_names = u64;

/// Gives the number of names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_names_count(names: tv_names, out: *mut usize) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::get::<Names>(names)?.0.len()))
}

/// Gives one name, which is valid until the list is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_names_get(names: tv_names, index: usize, out: *mut *const c_char) -> tv_status {
    guard(|| Out::new(out, "out")?.set(args::item(&objects::get::<Names>(names)?.0, index)?.as_ptr()))
}

/// Frees the list and its strings.
#[unsafe(no_mangle)]
pub extern "C" fn tv_names_destroy(names: tv_names) -> tv_status {
    guard(|| objects::destroy::<Names>(names))
}

struct Names(Vec<CString>);

impl Lent for Names {
    const KIND: HandleKind = HandleKind::Names;
}

pub(super) fn lend(names: impl IntoIterator<Item = Arc<str>>) -> Result<tv_names> {
    objects::create(Names(names.into_iter().map(|name| args::c_string(&name)).collect()))
}
