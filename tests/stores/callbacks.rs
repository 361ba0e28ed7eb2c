//! The suite on a game's own engine, and the rules of the C table.

use crate::folder::{self, Folder};
use crate::game::{Game, Store};
use crate::support::*;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use tempfile::TempDir;

suite!(Folder);

fn changed(change: impl FnOnce(&mut tv_store_engine)) -> (Store, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut table = folder::engine(folder.path());
    change(&mut table);
    (Store(get!(tv_store_open_engine(&table))), folder)
}

#[test]
fn a_table_that_lacks_a_needed_callback_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let whole = folder::engine(folder.path());
    let open = |table| call!(tv_store_open_engine(&table, &mut 0));
    fails!(TV_ERROR_NULL_POINTER, open(tv_store_engine { get_page: None, ..whole }), "get_page");
    fails!(TV_ERROR_NULL_POINTER, open(tv_store_engine { put_page: None, ..whole }), "put_page");
    fails!(TV_ERROR_NULL_POINTER, open(tv_store_engine { list_roots: None, ..whole }), "list_roots");
    fails!(TV_ERROR_NULL_POINTER, open(tv_store_engine { swap_root: None, ..whole }), "swap_root");
    fails!(TV_ERROR_INVALID_ARGUMENT, open(tv_store_engine { struct_size: 16, ..whole }), "struct_size");
    fails!(TV_ERROR_NULL_POINTER, tv_store_open_engine(null(), &mut 0));
    // None of those closed it.
    Game::new().play_and_save(&Store(get!(tv_store_open_engine(&whole))), 1);
}

#[test]
fn four_callbacks_do_for_all_but_reclaiming() {
    let (store, _folder) = changed(|table| {
        (table.list_pages, table.delete_pages, table.exclude, table.close) = (None, None, None, None);
    });
    Game::new().play_and_save(&store, 2);
    fails!(TV_ERROR_NULL_POINTER, store.reclaim(100), "list_pages");
    assert_eq!(store.day_of("auto"), 2);
}

#[test]
fn close_runs_once_when_nothing_needs_the_store() {
    static CLOSED: AtomicUsize = AtomicUsize::new(0);
    unsafe extern "C" fn count(_: *mut c_void) {
        CLOSED.fetch_add(1, SeqCst);
    }
    let ((store, _folder), game) = (changed(|table| table.close = Some(count)), Game::new());
    game.play_and_save(&store, 2);
    let snapshot = game.world.snapshot();
    drop(store);
    assert_eq!((game.checked_day(), CLOSED.load(SeqCst)), (2, 0));
    drop(game);
    assert_eq!(CLOSED.load(SeqCst), 0);
    drop(snapshot);
    assert_eq!(CLOSED.load(SeqCst), 1);
}

#[test]
fn a_store_is_closed_by_the_thread_that_lets_go_of_it() {
    thread_local! {
        static CLOSED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
    }
    unsafe extern "C" fn count(_: *mut c_void) {
        CLOSED.set(CLOSED.get() + 1);
    }
    let player = std::thread::spawn(|| {
        for _ in 0..100 {
            let game = Game::new();
            let (store, _folder) = changed(|table| table.close = Some(count));
            game.play_and_save(&store, 1);
            drop((store, game));
        }
        CLOSED.get()
    });
    let bystander = Game::new();
    while !player.is_finished() {
        bystander.day();
    }
    assert_eq!((player.join().unwrap(), CLOSED.get()), (100, 0));
}

#[test]
fn a_status_that_means_nothing_for_storage_is_a_refusal() {
    unsafe extern "C" fn put<const STATUS: tv_status>(
        _: *mut c_void,
        _: *const u8,
        _: *const u8,
        _: usize,
    ) -> tv_status {
        STATUS
    }
    let save = |put| Game::on_day(1).save(&changed(|table| table.put_page = put).0, "auto");
    fails!(TV_ERROR_REFUSED, save(Some(put::<-7>)), "put_page", "-7");
    fails!(TV_ERROR_REFUSED, save(Some(put::<TV_ERROR_NOT_FOUND>)), "put_page");
    fails!(TV_ERROR_BUSY, save(Some(put::<TV_ERROR_BUSY>)), "put_page");
}

#[test]
fn lists_that_are_misshapen_are_refused() {
    unsafe extern "C" fn same_pages<const BYTES: usize>(
        _: *mut c_void,
        _: *const u8,
        _: usize,
        out: tv_writer,
    ) -> tv_status {
        call!(tv_writer_put_raw(out, [7u8; BYTES].as_ptr().cast(), BYTES))
    }
    unsafe extern "C" fn name_alone(_: *mut c_void, out: tv_writer) -> tv_status {
        call!(tv_writer_put_string(out, c"auto".as_ptr()))
    }
    let lists: [tv_list_pages_fn; 3] =
        [Some(same_pages::<19>), Some(same_pages::<20>), Some(same_pages::<40>)];
    for list in lists {
        fails!(TV_ERROR_REFUSED, changed(|table| table.list_pages = list).0.reclaim(10), "list_pages");
    }
    let (store, _folder) = changed(|table| table.list_roots = Some(name_alone));
    fails!(TV_ERROR_REFUSED, tv_store_list(store.0, &mut 0), "list_roots");
}
