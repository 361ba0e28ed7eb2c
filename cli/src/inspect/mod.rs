//! Takes saves apart, which needs no baseline. A game has no call for that, so this folder alone uses the
//! library's inner modules. The rest of the command keeps to the public API.

mod decoded;
pub mod describe;
pub mod diff;
pub mod export;
pub mod from_json;
pub mod info;
mod patch_info;
mod release;
pub mod repair;
pub mod stored_floors;
pub mod verify;
mod verify_replay;
pub mod view;
