//! Variables

use super::prelude::*;
use crate::api::Value;

/// The type of a variable or a property: int64_t.
pub const TV_VALUE_INT: u32 = 1;
/// double.
pub const TV_VALUE_FLOAT: u32 = 2;
/// bool.
pub const TV_VALUE_BOOL: u32 = 3;
/// UTF-8 text.
pub const TV_VALUE_STRING: u32 = 4;
/// Any bytes.
pub const TV_VALUE_BYTES: u32 = 5;

/// Sets a variable, whatever its type was. Variables are saved where they differ from the baseline's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_set_int(world: tv_world, name: *const c_char, value: i64) -> tv_status {
    guard(|| set(world, name, value))
}

/// Like tv_variable_set_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_set_float(
    world: tv_world,
    name: *const c_char,
    value: f64,
) -> tv_status {
    guard(|| set(world, name, value))
}

/// Like tv_variable_set_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_set_bool(
    world: tv_world,
    name: *const c_char,
    value: bool,
) -> tv_status {
    guard(|| set(world, name, value))
}

/// Like tv_variable_set_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_set_string(
    world: tv_world,
    name: *const c_char,
    value: *const c_char,
) -> tv_status {
    guard(|| set(world, name, args::text(value, "value")?))
}

/// Like tv_variable_set_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_set_bytes(
    world: tv_world,
    name: *const c_char,
    bytes: *const c_void,
    length: usize,
) -> tv_status {
    guard(|| set(world, name, args::value(bytes, length)?))
}

/// Gives a variable. One that is not there is TV_ERROR_NOT_FOUND, and one of another type TV_ERROR_WRONG_TYPE.
/// Either leaves *out alone, so it can hold a default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_get_int(
    world: tv_world,
    name: *const c_char,
    out: *mut i64,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(read(world, name, Value::int)?))
}

/// Like tv_variable_get_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_get_float(
    world: tv_world,
    name: *const c_char,
    out: *mut f64,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(read(world, name, Value::float)?))
}

/// Like tv_variable_get_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_get_bool(
    world: tv_world,
    name: *const c_char,
    out: *mut bool,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(read(world, name, Value::bool)?))
}

/// Like tv_variable_get_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_get_string(
    world: tv_world,
    name: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        read(world, name, |value| Buffer::new(buffer.cast(), capacity, length)?.fill_text(value.string()?))
    })
}

/// Like tv_variable_get_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_get_bytes(
    world: tv_world,
    name: *const c_char,
    buffer: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        read(world, name, |value| Buffer::new(buffer.cast::<u8>(), capacity, length)?.fill(value.bytes()?))
    })
}

/// Gives a variable's TV_VALUE_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_get_type(
    world: tv_world,
    name: *const c_char,
    out: *mut u32,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(read(world, name, |value| Ok(value.type_number().into()))?))
}

/// Adds to an integer, which starts from 0 if it is not there. An overflow is TV_ERROR_DOES_NOT_FIT. sum may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_add_int(
    world: tv_world,
    name: *const c_char,
    amount: i64,
    sum: *mut i64,
) -> tv_status {
    guard(|| {
        let total = handles::world(world)?.add_to_int(args::text(name, "name")?, amount)?;
        Out::set_if_wanted(sum, || Ok(total))
    })
}

/// Adds to a float, which starts from 0 if it is not there. sum may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_add_float(
    world: tv_world,
    name: *const c_char,
    amount: f64,
    sum: *mut f64,
) -> tv_status {
    guard(|| {
        let total = handles::world(world)?.add_to_float(args::text(name, "name")?, amount)?;
        Out::set_if_wanted(sum, || Ok(total))
    })
}

/// Removes a variable, if it is there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_remove(world: tv_world, name: *const c_char) -> tv_status {
    guard(|| handles::world(world)?.remove_variable(args::text(name, "name")?))
}

/// Lists the variables' names, in the order of their bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_list(world: tv_world, out: *mut tv_names) -> tv_status {
    guard(|| Out::new(out, "out")?.set(super::names::lend(handles::world(world)?.variable_names()?)?))
}

unsafe fn set(world: tv_world, name: *const c_char, value: impl Into<Value>) -> Result {
    handles::world(world)?.set_variable(args::text(name, "name")?, value)
}

unsafe fn read<R>(world: tv_world, name: *const c_char, read: impl FnOnce(&Value) -> Result<R>) -> Result<R> {
    handles::world(world)?.read_variable(args::text(name, "name")?, read)
}
