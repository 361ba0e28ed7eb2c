use super::args::Buffer;
use super::prelude::*;
use crate::base::limits::{MAX_VALUE_BYTES, check_size};
use crate::state::Value;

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

/// Replaces a variable by what `change` makes of it.
unsafe fn update(
    world: tv_world,
    name: *const c_char,
    change: impl FnOnce(Option<&Value>) -> Result<Value>,
) -> Result<Value> {
    let name = args::name(name, "name")?;
    WorldHandle(world).with(|vault| {
        let state = &mut vault.live.state;
        let value = change(state.variables.get(&name))
            .map_err(|error| error.within(format_args!("variable {name:?}")))?;
        state.set_variable(&name, Some(value.clone()));
        Ok(value)
    })
}

unsafe fn set(world: tv_world, name: *const c_char, value: Value) -> Result {
    update(world, name, |_| Ok(value)).map(drop)
}

unsafe fn get<R>(world: tv_world, name: *const c_char, read: impl FnOnce(&Value) -> Result<R>) -> Result<R> {
    let name = args::text(name, "name")?;
    WorldHandle(world).with(|vault| {
        let value = vault
            .live
            .state
            .variables
            .get(name)
            .ok_or_else(|| error!(NotFound, "there is no variable {name:?}"))?;
        read(value).map_err(|error| error.within(format_args!("variable {name:?}")))
    })
}

/// Sets a variable, whatever its type was. Variables are saved where they differ from the baseline's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_set_int(world: tv_world, name: *const c_char, value: i64) -> tv_status {
    guard(|| set(world, name, Value::Int(value)))
}

/// Like tv_variable_set_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_set_float(
    world: tv_world,
    name: *const c_char,
    value: f64,
) -> tv_status {
    guard(|| set(world, name, Value::Float(value)))
}

/// Like tv_variable_set_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_set_bool(
    world: tv_world,
    name: *const c_char,
    value: bool,
) -> tv_status {
    guard(|| set(world, name, Value::Bool(value)))
}

/// Like tv_variable_set_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_set_string(
    world: tv_world,
    name: *const c_char,
    value: *const c_char,
) -> tv_status {
    guard(|| {
        let value = args::text(value, "value")?;
        check_size("the value", value.len(), MAX_VALUE_BYTES)?;
        set(world, name, Value::String(value.into()))
    })
}

/// Like tv_variable_set_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_set_bytes(
    world: tv_world,
    name: *const c_char,
    bytes: *const c_void,
    length: usize,
) -> tv_status {
    guard(|| set(world, name, Value::Bytes(args::owned(bytes, length)?)))
}

/// Gives a variable. One that is not there is TV_ERROR_NOT_FOUND, and one of another type TV_ERROR_WRONG_TYPE.
/// Either leaves *out alone, so it can hold a default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_get_int(
    world: tv_world,
    name: *const c_char,
    out: *mut i64,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(get(world, name, Value::int)?))
}

/// Like tv_variable_get_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_get_float(
    world: tv_world,
    name: *const c_char,
    out: *mut f64,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(get(world, name, Value::float)?))
}

/// Like tv_variable_get_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_get_bool(
    world: tv_world,
    name: *const c_char,
    out: *mut bool,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(get(world, name, Value::bool)?))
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
        get(world, name, |value| Buffer::new(buffer.cast(), capacity, length)?.fill_text(value.string()?))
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
        get(world, name, |value| Buffer::new(buffer.cast::<u8>(), capacity, length)?.fill(value.bytes()?))
    })
}

/// Gives a variable's TV_VALUE_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_get_type(
    world: tv_world,
    name: *const c_char,
    out: *mut u32,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(get(world, name, |value| Ok(value.type_number().into()))?))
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
        let value = update(world, name, |old| {
            let old = old.map_or(Ok(0), Value::int)?;
            old.checked_add(amount)
                .map(Value::Int)
                .ok_or_else(|| error!(DoesNotFit, "{old} + {amount} overflows"))
        })?;
        Out::optional(sum).map_or(Ok(()), |out| out.set(value.int()?))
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
        let value = update(world, name, |old| Ok(Value::Float(old.map_or(Ok(0.0), Value::float)? + amount)))?;
        Out::optional(sum).map_or(Ok(()), |out| out.set(value.float()?))
    })
}

/// Removes a variable, if it is there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_remove(world: tv_world, name: *const c_char) -> tv_status {
    guard(|| {
        let name = args::text(name, "name")?;
        WorldHandle(world).with(|vault| {
            vault.live.state.set_variable(&name.into(), None);
            Ok(())
        })
    })
}

/// Lists the variables' names, in the order of their bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_list(world: tv_world, out: *mut tv_names) -> tv_status {
    guard(|| {
        super::names::give(out, || WorldHandle(world).with(|vault| Ok(vault.live.state.variables.names())))
    })
}
