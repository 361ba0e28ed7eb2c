//! One suite of tests for stores, which runs on each engine, and what is particular to each.
//!
//! With the feature `postgres` it needs a server: `tests/stores/with-postgres cargo test --features postgres --test stores`.
#![cfg(target_os = "linux")]

#[macro_use]
#[allow(dead_code, unused_imports, unused_macros)]
#[path = "../api/support/mod.rs"]
mod support;

/// Makes a test of each function of the suite, for one kind of place.
macro_rules! suite {
    ($place:ty) => {
        suite!($place, saves:
            saves_are_loaded_listed_copied_and_deleted
            any_text_serves_as_a_name
            a_save_of_several_batches_is_whole
            a_worker_saves_while_the_game_plays_on
            reclaiming_takes_all_that_nothing_needs_and_no_more
            a_damaged_page_is_found_and_replaced_by_the_next_save_of_it
        );
        suite!($place, faults:
            a_save_fails_cleanly_at_each_operation
            a_full_disk_fails_a_save_at_each_write
            a_load_fails_cleanly_at_each_operation
            copying_deleting_and_reclaiming_fail_cleanly_at_each_operation
            a_power_cut_at_any_moment_loses_no_save_that_succeeded
        );
        suite!($place, processes:
            a_writer_whose_save_another_changed_gets_a_conflict
            writers_that_race_lose_no_save
            many_processes_create_a_store_at_once
            reclaiming_is_refused_while_another_process_has_the_store_open
            a_process_that_opens_during_reclaiming_waits
            a_killed_process_leaves_the_old_or_the_new_save
        );
    };
    ($place:ty, $file:ident: $($test:ident)+) => {$(
        #[test]
        fn $test() {
            crate::peer::serve_if_child();
            crate::$file::$test::<$place>();
        }
    )+};
}

mod callbacks;
#[cfg(feature = "sqlite")]
mod disk;
mod faults;
mod folder;
mod game;
mod locations;
mod peer;
mod place;
#[cfg(feature = "postgres")]
mod postgresql;
mod processes;
#[cfg(feature = "postgres")]
mod proxy;
mod saves;
#[cfg(feature = "postgres")]
mod server;
#[cfg(feature = "sqlite")]
mod sqlite;
