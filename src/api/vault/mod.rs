//! Saving and loading end to end: the game's callbacks, the report, and files.

mod arrival;
mod attempts;
mod baseline;
mod capture;
mod commit;
mod contents;
mod delivery;
mod hooks;
mod load;
mod migrate;
mod paging;
mod patch;
mod playback;
mod recording;
mod register;
mod resolve;
mod restore;
mod review;
mod save;
mod select;
mod setup;
mod stored;
mod turn;
mod underway;

pub use baseline::{load_baseline, set_baseline};
pub use capture::capture;
pub use contents::{Access, Vault};
pub use load::{LoadOptions, Saved, load};
pub use paging::{checked_against_store, discard_damaged, with_all_in_memory, with_entities};
pub use patch::apply_patch;
pub use playback::Playback;
pub use recording::{LastSteps, Step, Track};
pub use register::{register_section, register_type};
pub use resolve::{Resolved, resolve};
pub use restore::{reset, restore, step, step_needs_store};
pub use save::{save_snapshot, save_to_store, save_world, save_world_to_store};
pub use select::{SaveOptions, select};
pub use setup::{
    Executor, Hook, HookCall, HookIdentity, Migrator, Moment, RemovedType, SectionCallbacks, SectionSetup,
    Setup, TypeSetup,
};
pub use turn::in_few_turns;
