use super::args::Buffer;
use super::prelude::*;
use super::worlds::with_type;
use crate::base::Name;
use crate::entity::Events;

/// Gives `work` the queues, the type's key, the receiver's name and all of the type's receivers.
unsafe fn with_receiver<R>(
    of_type: tv_type,
    receiver: *const c_char,
    work: impl FnOnce(&mut Events, &str, &Name, &[Name]) -> Result<R>,
) -> Result<R> {
    let receiver = args::text(receiver, "receiver")?;
    with_type(of_type, |vault, schema| {
        let (key, receivers) = (&schema.key, &vault.setup.types[&schema.key].receivers);
        let name = receivers.iter().find(|name| ***name == *receiver);
        let name = name.ok_or_else(|| error!(NotFound, "{receiver:?} has not subscribed to type {key:?}"))?;
        work(&mut vault.live.state.events, key, name, receivers)
    })
}

/// Queues an event. It stays, in saves too, until every receiver has read it; while there is none, for good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_event_send(of_type: tv_type, value: *const c_void, size: usize) -> tv_status {
    guard(|| {
        with_type(of_type, |vault, schema| {
            schema.check_length(size)?;
            vault.live.state.events.send(schema, args::slice(value.cast::<u8>(), size, "value")?.into());
            Ok(())
        })
    })
}

/// Adds a named receiver of a type's events. Saves keep its cursor by that name; without one it starts at the
/// oldest event in the queue.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_event_subscribe(of_type: tv_type, receiver: *const c_char) -> tv_status {
    guard(|| {
        let receiver = args::name(receiver, "receiver")?;
        with_type(of_type, |vault, schema| {
            let receivers = vault.setup_mut().receivers_mut(&schema.key);
            ensure!(
                !receivers.contains(&receiver),
                Duplicate,
                "{receiver:?} has subscribed to type {:?} already",
                schema.key
            );
            receivers.push(receiver);
            Ok(())
        })
    })
}

/// Removes a receiver, so that events no longer wait for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_event_unsubscribe(of_type: tv_type, receiver: *const c_char) -> tv_status {
    guard(|| {
        let receiver = with_receiver(of_type, receiver, |_, _, name, _| Ok(name.clone()))?;
        with_type(of_type, |vault, schema| {
            vault.setup_mut().receivers_mut(&schema.key).retain(|name| *name != receiver);
            vault.live.state.events.trim(&schema.key, &vault.setup.types[&schema.key].receivers);
            Ok(())
        })
    })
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
        let out = Buffer::new(buffer.cast(), capacity, length)?;
        with_receiver(of_type, receiver, |events, key, name, receivers| {
            out.fill(
                events
                    .peek(key, name)
                    .ok_or_else(|| error!(End, "{name:?} has read every event of type {key:?}"))?,
            )?;
            events.advance(key, name);
            events.trim(key, receivers);
            Ok(())
        })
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
        Out::new(out, "out")?
            .set(with_receiver(of_type, receiver, |events, key, name, _| Ok(events.unread(key, name)))?)
    })
}
