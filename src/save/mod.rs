//! Saving and loading end to end: the game's callbacks, the report, and files.

mod arrival;
mod attempts;
mod baseline;
mod capture;
mod commit;
mod delivery;
mod hooks;
mod load;
mod migrate;
mod only_copy;
mod register;
mod resolve;
mod restore;
mod review;
mod select;
mod setup;
pub mod slots;
mod storage;
mod store;
mod underway;
mod vault;

pub use baseline::{load_baseline, set_baseline};
pub use capture::capture;
pub use load::{LoadOptions, load};
pub use only_copy::check_may_replace;
pub use register::{register_section, register_type};
pub use resolve::{Resolved, resolve};
pub use restore::{reset, restore, step};
pub use select::{SaveOptions, select};
pub use setup::{
    Hook, HookCall, HookIdentity, Migrator, Moment, RemovedType, SectionCallbacks, SectionSetup, Setup,
    TypeSetup,
};
pub use storage::{Disk, Storage, read_file, write_atomically};
pub use store::{save_snapshot, save_world};
pub use vault::{Access, Vault};
