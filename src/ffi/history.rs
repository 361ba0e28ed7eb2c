//! Undo and redo

use super::prelude::*;

/// Remembers the whole state, sections too, as the one to undo to. Call it before each move. It drops the
/// steps to redo, and the oldest step once there are more than the limit.
#[unsafe(no_mangle)]
pub extern "C" fn tv_history_checkpoint(world: tv_world) -> tv_status {
    guard(|| handles::world(world)?.checkpoint())
}

/// Goes back to the last checkpoint, as tv_world_restore would. With none left it gives TV_ERROR_END.
#[unsafe(no_mangle)]
pub extern "C" fn tv_history_undo(world: tv_world) -> tv_status {
    guard(|| handles::world(world)?.undo())
}

/// Goes forward to the state that the last undo left. With none left it gives TV_ERROR_END. Edits made since
/// with no checkpoint are taken back with it.
#[unsafe(no_mangle)]
pub extern "C" fn tv_history_redo(world: tv_world) -> tv_status {
    guard(|| handles::world(world)?.redo())
}

/// Gives how many steps can be undone and how many redone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_history_count(world: tv_world, undo: *mut usize, redo: *mut usize) -> tv_status {
    guard(|| {
        let (undo, redo) = (Out::new(undo, "undo")?, Out::new(redo, "redo")?);
        let counts = handles::world(world)?.history_counts()?;
        undo.set(counts.undo).and(redo.set(counts.redo))
    })
}

/// Sets how many checkpoints are kept. A new world keeps 20.
#[unsafe(no_mangle)]
pub extern "C" fn tv_history_set_limit(world: tv_world, limit: usize) -> tv_status {
    guard(|| handles::world(world)?.set_history_limit(limit))
}

/// Drops all steps, as loading a whole world and tv_world_reset do.
#[unsafe(no_mangle)]
pub extern "C" fn tv_history_clear(world: tv_world) -> tv_status {
    guard(|| handles::world(world)?.clear_history())
}
