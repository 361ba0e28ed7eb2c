//! Patches between worlds that have left regions and clusters in a store.

use super::*;

#[test]
fn a_patch_reads_only_the_pages_that_it_changes() {
    let disk = Disk::default();
    let (game, store) = (Game::new(), disk.open());
    game.walk();
    game.save_in(&store, "game");
    let (host, client) = (Game::loaded(&store), Game::loaded(&store));
    let before = host.snapshot();
    put(host.gold, host.enter(2), &[7]);
    host.land.set(130, 2, TORCH);
    host.leave(2);
    host.save_in(&store, "later");

    let (after, mut patch) = (host.snapshot(), Vec::new());
    assert_eq!(pieces_read_by(&disk, || patch = before.patch(&after)), [1, 1]);
    assert_eq!(pieces_read_by(&disk, || client.apply(&patch)), [1, 1]);
    assert_eq!(client.hash(), host.hash());
    assert_eq!((byte(client.gold, client.enter(2)), client.land.get(130, 2)), (Some(7), Some(TORCH)));
}

#[test]
fn an_area_of_any_size_can_be_followed() {
    let (_, store, _) = walked();
    let (host, client) = (Game::loaded(&store), Game::loaded(&store));
    let scope = Scope { areas: vec![("land".into(), (100, 0, 100_000, 100_000))], ..Scope::default() };
    let before = host.snapshot();
    host.enter(3);
    host.land.set(200, 2, TORCH);
    client.apply(&scope.patch(&before, &host.snapshot()));
    assert_eq!(client.hash(), host.hash());
}

#[test]
fn a_region_that_was_read_and_emptied_has_changed() {
    let (_, store, _) = walked();
    let (host, client) = (Game::loaded(&store), Game::loaded(&store));
    let before = host.snapshot();
    host.land.revert(region(1));
    assert_eq!(host.changed_since(&before), [("land".into(), region(1))]);
    client.apply(&before.patch(&host.snapshot()));
    assert_eq!(client.land.supply(region(1), ROCK).get(65, 1), Some(ROCK));
}
