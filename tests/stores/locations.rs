//! Which engine a location leads to.

use crate::game::Store;
use crate::support::*;

fn refuses(location: &str, words: &str) {
    fails!(TV_ERROR_INVALID_ARGUMENT, Store::status_of_opening(location, 0), words);
    assert!(!last_error().contains("sesame"), "{}", last_error());
}

#[test]
fn a_misspelt_url_is_neither_a_path_nor_shown() {
    for start in
        ["postgress://", "POSTGRES://", " postgres://", "postgres:/", "postgresql:", "jdbc:postgresql://"]
    {
        refuses(&format!("{start}game:sesame@127.0.0.1/saves"), "must start with postgres://");
    }
}

#[cfg(not(feature = "postgres"))]
#[test]
fn a_url_needs_the_feature() {
    refuses("postgres://game:sesame@127.0.0.1/saves", "feature `postgres`");
    refuses("postgresql://game:sesame@127.0.0.1/saves", "feature `postgres`");
}

#[test]
fn a_file_takes_no_name() {
    let folder = tempfile::tempdir().unwrap();
    refuses(&format!("{}/store#north", folder.path().display()), "one store");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
