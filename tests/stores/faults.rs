//! Each operation of each engine fails in turn.

use crate::game::{Game, Store};
use crate::place::{Fault, Place};
use crate::support::*;

/// Runs `attempt` with ever more operations before its fault, until it gives false as the fault no longer strikes.
fn at_each_operation(mut attempt: impl FnMut(usize) -> bool) {
    let count = (0..).take_while(|after| attempt(*after)).count();
    assert!(count > 1, "the fault struck {count} times");
}

/// SQLite takes a read that the disk refuses for damage.
fn assert_is_clean(status: tv_status) {
    assert!([TV_OK, TV_ERROR_IO, TV_ERROR_DAMAGED].contains(&status), "{status}: {}", last_error());
}

fn fail_a_save<P: Place>(fault: Fault, check: impl Fn(tv_status)) {
    let mut failures = 0;
    at_each_operation(|after| {
        let (place, game) = (P::new(), Game::new());
        let store = place.open();
        game.play_and_save(&store, 2);
        game.play();
        let (status, has_struck) = place.with_fault(fault, after, || game.save(&store, "auto"));
        check(status);
        failures += usize::from(status != TV_OK);
        let day = store.day_of("auto");
        assert!(day == 3 || day == 2 && status != TV_OK, "day {day} after {after} operations");
        assert_eq!(game.checked_day(), 3);

        game.play_and_save(&store, 1);
        drop((store, game));
        assert_eq!(place.open().day_of("auto"), 4);
        has_struck
    });
    assert!(failures > 1);
}

pub fn a_save_fails_cleanly_at_each_operation<P: Place>() {
    fail_a_save::<P>(Fault::Failure, assert_is_clean);
    fail_a_save::<P>(Fault::LateFailure, assert_is_clean);
}

pub fn a_full_disk_fails_a_save_at_each_write<P: Place>() {
    fail_a_save::<P>(Fault::FullDisk, |status| {
        assert!(status == TV_OK || status == TV_ERROR_DISK_FULL, "{status}: {}", last_error());
    });
}

pub fn a_load_fails_cleanly_at_each_operation<P: Place>() {
    let place = P::new();
    Game::new().play_and_save(&place.open(), 3);
    at_each_operation(|after| {
        let (store, game) = (place.open(), Game::on_day(1));
        let ([loaded, read], has_struck) =
            place.with_fault(Fault::Failure, after, || [game.load(&store, "auto"), game.read_all()]);
        assert_is_clean(loaded);
        assert_is_clean(read);
        assert_eq!(game.checked_day(), if loaded == TV_OK { 3 } else { 1 });
        assert_eq!(store.day_of("auto"), 3);
        has_struck
    });
}

pub fn copying_deleting_and_reclaiming_fail_cleanly_at_each_operation<P: Place>() {
    for fault in [Fault::Failure, Fault::LateFailure] {
        at_each_operation(|after| {
            let place = P::new();
            let store = place.open();
            Game::new().play_and_save(&store, 1);
            ok!(store.copy("auto", "old"));
            Game::on_day(1).play_and_save(&store, 1);
            let ([copied, deleted, reclaimed], has_struck) = place.with_fault(fault, after, || {
                [store.copy("auto", "copy"), store.delete("old"), store.reclaim(1000)]
            });
            [copied, deleted, reclaimed].into_iter().for_each(assert_is_clean);
            let names = store.names();
            let has = |name: &str| names.iter().any(|its| its == name);
            assert!(has("auto") && (has("copy") || copied != TV_OK) && (!has("old") || deleted != TV_OK));
            ok!(store.reclaim(1000));
            for name in &names {
                assert_eq!(store.day_of(name), if name == "old" { 1 } else { 2 });
            }
            has_struck
        });
    }
}

/// Makes a store, saves, reclaims and closes it, until something fails. It gives the last day that was saved.
fn live_a_life(location: &str) -> i64 {
    let Ok(store) = Store::try_open(location, 0) else { return 0 };
    for day in 1..=3 {
        let game = Game::on_day(day);
        if day == 3 && store.reclaim(1000) != TV_OK || game.save(&store, "auto") != TV_OK {
            return day - 1;
        }
    }
    3
}

pub fn a_power_cut_at_any_moment_loses_no_save_that_succeeded<P: Place>() {
    at_each_operation(|after| {
        let place = P::new();
        let (saved, has_struck) = place.with_fault(Fault::PowerCut, after, || live_a_life(&place.location()));
        place.reboot(after as u64);
        let store = place.open();
        let day = if store.names().is_empty() { 0 } else { store.day_of("auto") };
        assert!(
            day == saved || day == saved + 1,
            "day {day} loads, but {saved} was saved in {after} operations"
        );
        assert!(has_struck || saved == 3);
        Game::on_day(day).play_and_save(&store, 1);
        ok!(store.reclaim(1000));
        assert_eq!(store.day_of("auto"), day + 1);
        has_struck
    });
}
