//! Sealing

use super::prelude::*;
use crate::api::{SealKey, Store};

/// The length of a seal key.
pub const TV_SEAL_KEY_BYTES: usize = 32;

/// A flag for a seal key: also take what is not sealed. That is how a game that has shipped turns sealing on. Anyone can
/// make such a save.
pub const TV_SEAL_ALLOW_UNSEALED: u32 = 1;

unsafe fn seal_key(key: *const u8, length: usize, flags: u32) -> Result<Option<SealKey>> {
    let allows_unsealed = args::flags(flags, &[TV_SEAL_ALLOW_UNSEALED], "TV_SEAL_*")?(TV_SEAL_ALLOW_UNSEALED);
    if key.is_null() && length == 0 {
        return Ok(None);
    }
    ensure!(
        length == TV_SEAL_KEY_BYTES,
        InvalidArgument,
        "a seal key has {TV_SEAL_KEY_BYTES} bytes, not {length}"
    );
    let key = SealKey::new(args::slice(key, length, "key")?.try_into().expect("the length is checked"))?;
    Ok(Some(if allows_unsealed { key.allow_unsealed() } else { key }))
}

/// Encrypts and authenticates all that the world saves from now on, and the saves, patches and replays of the snapshots
/// that it takes from now on. A load then gives TV_ERROR_BAD_SEAL for what has another seal or none. A save's details stay
/// readable, and packed maps and update records need no seal.
///
/// This keeps out casual editing, and protects saves whose key stays on a server. A key inside the game can be found.
/// The key is TV_SEAL_KEY_BYTES random bytes, and not a password. NULL with a length of 0 removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_set_seal_key(
    world: tv_world,
    key: *const u8,
    length: usize,
    flags: u32,
) -> tv_status {
    guard(|| handles::world(world)?.set_seal_key(seal_key(key, length, flags)?))
}

/// Like tv_world_set_seal_key, for all that is saved and loaded through this handle. There it counts in place of a
/// world's key. Exporting, importing and verifying know no world, and need it for sealed saves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_store_set_seal_key(
    store: tv_store,
    key: *const u8,
    length: usize,
    flags: u32,
) -> tv_status {
    guard(|| {
        objects::get::<Store>(store)?.set_seal_key(seal_key(key, length, flags)?);
        Ok(())
    })
}
