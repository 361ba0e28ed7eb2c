use super::prelude::*;
use crate::base::Name;

/// A list of strings, as they were when it was made.
pub type tv_names = u64;

struct Names(Vec<CString>);

impl Object for Names {
    const KIND: HandleKind = HandleKind::Names;
}

pub(super) unsafe fn give(out: *mut tv_names, list: impl FnOnce() -> Result<Vec<Name>>) -> Result {
    Out::new(out, "out")?
        .set(objects::create(Names(list()?.iter().map(|name| args::c_string(name)).collect()))?)
}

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
