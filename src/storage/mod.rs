//! Where bytes go: files, slots and stores.

mod appended;
#[cfg_attr(all(feature = "unstable-js-host", target_family = "wasm"), path = "js_host.rs")]
mod disk;
mod files;
mod lock;
mod only_copy;
mod patience;
mod readable;
mod replace;
pub mod slots;
pub mod store;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(unix, windows)), path = "elsewhere.rs")]
mod system;

pub use appended::AppendedFile;
pub use disk::Disk;
pub use files::{Storage, read_file};
pub use only_copy::check_may_replace;
pub use replace::write_atomically;
