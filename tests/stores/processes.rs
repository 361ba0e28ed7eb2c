//! One store in several processes.

use crate::game::Game;
use crate::peer::Peer;
use crate::place::Place;
use crate::support::*;
use std::time::{Duration, Instant};

const CONFLICT: i64 = TV_ERROR_CONFLICT as i64;

pub fn a_writer_whose_save_another_changed_gets_a_conflict<P: Place>() {
    let (place, game) = (P::new(), Game::new());
    let (store, mut peer) = (place.open(), Peer::at(&place.location()));
    game.play_and_save(&store, 2);
    assert_eq!([peer.ask("load auto"), peer.ask("advance auto"), peer.ask("advance auto")], [0; 3]);

    game.play();
    fails!(TV_ERROR_CONFLICT, game.save(&store, "auto"), "another writer");
    ok!(game.save(&store, "mine"));
    assert_eq!((game.checked_day(), store.day_of("mine")), (3, 3));
    ok!(game.load(&store, "auto"));
    game.play_and_save(&store, 1);
    assert_eq!((peer.ask("advance auto"), store.day_of("auto")), (CONFLICT, 5));
}

pub fn writers_that_race_lose_no_save<P: Place>() {
    let place = P::new();
    let mut peers = [(); 3].map(|()| Peer::at(&place.location()));
    for round in 0..10 {
        for peer in &mut peers {
            assert_eq!(peer.ask("load auto"), if round == 0 { TV_ERROR_NOT_FOUND.into() } else { 0 });
        }
        // Each plays another number of days, so no two write the same save.
        for (days, peer) in peers.iter_mut().enumerate() {
            (0..days).for_each(|_| assert_eq!(peer.ask(&format!("advance own {days}")), 0));
        }
        peers.iter_mut().for_each(|peer| peer.tell("advance auto"));
        let statuses = peers.each_mut().map(Peer::answer);
        assert_eq!(statuses.iter().filter(|status| **status == CONFLICT).count(), 2, "{statuses:?}");
        let winner = statuses.iter().position(|status| *status == 0).unwrap();
        assert_eq!(place.open().day_of("auto"), peers[winner].ask("check"));
    }
}

pub fn many_processes_create_a_store_at_once<P: Place>() {
    let mut peers = [(); 5].map(|()| Peer::start());
    for _ in 0..8 {
        let place = P::new();
        for (number, peer) in peers.iter_mut().enumerate() {
            peer.tell(&format!("open {}\nadvance {number}\nclose", place.location()));
        }
        assert_eq!(peers.each_mut().map(|peer| [(); 3].map(|()| peer.answer())), [[0; 3]; 5]);
        let store = place.open();
        assert_eq!(Vec::from_iter(store.names().iter().map(|name| store.day_of(name))), [1; 5]);
    }
}

pub fn reclaiming_is_refused_while_another_process_has_the_store_open<P: Place>() {
    let place = P::new();
    let (store, mut peer) = (place.open(), Peer::at(&place.location()));
    // The peer has done nothing but open it.
    fails!(TV_ERROR_CONFLICT, store.reclaim(1000), "another process");
    Game::new().play_and_save(&store, 3);
    assert_eq!(peer.ask("load auto"), 0);
    ok!(store.delete("auto"));
    fails!(TV_ERROR_CONFLICT, store.reclaim(1000));
    assert_eq!(peer.ask("check"), 3);

    // Neither a refusal, nor a success, nor a second handle lets go of this process's hold on the store.
    assert_eq!([peer.ask("reclaim"), peer.ask("close")], [CONFLICT, 0]);
    ok!(store.reclaim(1000));
    drop(place.open());
    assert_eq!([peer.ask(&format!("open {}", place.location())), peer.ask("reclaim")], [0, CONFLICT]);
    drop(store);
    assert_eq!(peer.ask("reclaim"), 0);
}

pub fn a_process_that_opens_during_reclaiming_waits<P: Place>() {
    let place = P::new();
    let (store, mut peer) = (place.open(), Peer::start());
    Game::new().play_and_save(&store, 2);
    assert_eq!(peer.ask("close"), 0);
    let location = place.location();
    // By its fourth operation, a step has the store to itself on each engine.
    let pause = place.fuse().pause(3);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            pause.wait();
            peer.tell(&format!("open {location}"));
            let is_early = peer.answers_within(Duration::from_millis(500));
            pause.wait();
            assert!(!is_early);
        });
        ok!(tv_store_reclaim(store.0, 1000, &mut false));
    });
    assert_eq!([peer.answer(), peer.ask("load auto"), peer.ask("check")], [0, 0, 2]);
}

pub fn a_killed_process_leaves_the_old_or_the_new_save<P: Place>() {
    let (place, mut random) = (P::new(), fastrand::Rng::with_seed(18));
    Game::new().play_and_save(&place.open(), 1);
    for _ in 0..25 {
        let mut peer = Peer::at(&place.location());
        assert_eq!(peer.ask("load auto"), 0);
        let (start, first) = (Instant::now(), peer.ask("autosave"));
        std::thread::sleep(start.elapsed().mul_f64(2.0 * random.f64()));
        let saved = peer.kill().unwrap_or(first);
        let day = place.open().day_of("auto");
        assert!(day == saved || day == saved + 1, "day {day} loads, but {saved} was saved");
    }
    // A server takes a moment to notice that a client is dead.
    let (store, start) = (place.open(), Instant::now());
    while store.reclaim(1000) == TV_ERROR_CONFLICT && start.elapsed() < Duration::from_secs(10) {}
    ok!(store.reclaim(1000));
    assert!(store.day_of("auto") > 25);
}
