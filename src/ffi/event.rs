//! Events

use super::prelude::*;
use crate::api::Type;

/// Queues an event. It stays, in saves too, until every receiver has read it; while there is none, for good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_event_send(of_type: tv_type, value: *const c_void, size: usize) -> tv_status {
    guard(|| Type::open(of_type)?.send_bytes(args::slice(value.cast(), size, "value")?))
}

/// Adds a named receiver of a type's events. Saves keep its cursor by that name; without one it starts at the
/// oldest event in the queue.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_event_subscribe(of_type: tv_type, receiver: *const c_char) -> tv_status {
    guard(|| Type::open(of_type)?.subscribe(args::text(receiver, "receiver")?))
}

/// Removes a receiver, so that events no longer wait for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_event_unsubscribe(of_type: tv_type, receiver: *const c_char) -> tv_status {
    guard(|| Type::open(of_type)?.unsubscribe(args::text(receiver, "receiver")?))
}

/// Copies a receiver's next event and moves its cursor on, or gives TV_ERROR_END.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_event_receive(
    of_type: tv_type,
    receiver: *const c_char,
    buffer: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        let out = Buffer::new(buffer.cast::<u8>(), capacity, length)?;
        Type::open(of_type)?.receive_with(args::text(receiver, "receiver")?, |event| out.fill(event))
    })
}

/// Gives how many events a receiver has yet to read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_event_count(
    of_type: tv_type,
    receiver: *const c_char,
    out: *mut usize,
) -> tv_status {
    guard(|| {
        Out::new(out, "out")?.set(Type::open(of_type)?.unread_events(args::text(receiver, "receiver")?)?)
    })
}
