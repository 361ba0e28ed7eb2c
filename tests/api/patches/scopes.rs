//! Patches that are limited to what a player may see.

use super::dungeon;
use crate::generated::byte;
use crate::support::*;

fn hall() -> Scope {
    Scope {
        kind: TV_KIND_FLOORS,
        areas: vec![("hall".into(), (0, 0, 10, 10))],
        clusters: strings(&["hall"]),
        types: strings(&["health"]),
        ..Scope::default()
    }
}

fn has(bytes: &[u8], secret: &[u8]) -> bool {
    bytes.windows(secret.len()).any(|window| window == secret)
}

#[test]
fn nothing_outside_the_scope_is_sent_or_checked() {
    let (host, client) = (dungeon(), dungeon());
    let (health, secret) = (host.type_of("health"), host.register("secret", TV_SHAPE_BYTES, 0, &[]));
    ok!(tv_tracking_set_limit(host.0, 1));
    let idle = host.patch_within(&hall(), || {});
    let hidden = host.patch_within(&hall(), || {
        host.set("hall", 0, (10, 0), 2);
        host.set("crypt", 0, (0, 0), 2);
        put(health, host.rat("crypt"), &[1]);
        put(secret, host.rat("hall"), b"treasure");
        host.keyed("crypt", "treasure");
        ok!(tv_variable_set_string(host.0, s!("answer"), s!("treasure")));
    });
    assert_eq!(hidden, idle);
    assert!(!has(&hall().catch_up(&host.snapshot()), b"treasure"));

    client.set("hall", 0, (20, 20), 8);
    put(client.type_of("plan"), client.rat("hall"), &[8]);
    let seen = host
        .patch_within(&hall(), || (host.set("hall", 0, (9, 9), 3), put(health, host.rat("hall"), &[3])).0);
    client.apply(&seen);
    assert_eq!([(9, 9), (10, 0), (20, 20)].map(|cell| client.tile("hall", 0, cell)), [3, 1, 8]);
    assert_eq!(
        ["health", "plan"].map(|key| byte(client.type_of(key), client.rat("hall"))),
        [Some(3), Some(8)]
    );
    fails!(TV_ERROR_OUT_OF_SYNC, client.try_apply(&seen));
}

#[test]
fn a_filter_on_the_whole_world_keeps_its_variables_and_hides_what_is_tracked_elsewhere() {
    let (host, client, scope) = (dungeon(), dungeon(), Scope { kind: TV_KIND_WORLD, ..hall() });
    ok!(tv_tracking_set_limit(host.0, 1));
    client.apply(&host.patch_within(&scope, || {
        ok!(tv_variable_set_int(host.0, s!("day"), 2));
        ["hall", "crypt"].iter().for_each(|floor| put(host.type_of("health"), host.rat(floor), &[1]));
    }));
    assert_eq!(get!(tv_variable_get_int(client.0, s!("day"))), 2);
    assert_eq!(list!(u64, tv_tracking_list(client.0, 0, TV_TRACK_CHANGED, 0)), [client.rat("hall")]);
}

#[test]
fn an_entity_that_leaves_is_unloaded_and_one_that_dies_is_gone() {
    let (host, client) = (dungeon(), dungeon());
    let health = host.type_of("health");
    let (bats, ghosts) = (host.spawn("hall", 2), host.spawn("crypt", 2));
    client.apply(&hall().catch_up(&host.snapshot()));
    let walkers = [host.rat("hall"), host.rat("crypt"), bats[0], ghosts[0]];
    for (round, cluster) in ["hall", "crypt", "hall"].into_iter().enumerate() {
        let patch = host.patch_within(&hall(), || {
            walkers.iter().for_each(|id| (host.move_to(*id, cluster), put(health, *id, &[round as u8])).0);
        });
        client.apply(&patch);
        let state = if cluster == "hall" { TV_ENTITY_LOADED } else { TV_ENTITY_UNLOADED };
        assert_eq!(walkers.map(|id| client.state_of(id)), [state; 4], "in the {cluster}");
    }
    assert_eq!(walkers.map(|id| byte(client.type_of("health"), id)), [Some(2); 4]);
    assert_eq!(client.state_of(ghosts[1]), TV_ENTITY_STALE, "it was never seen");

    client.apply(
        &host.patch_within(&hall(), || walkers.iter().for_each(|id| ok!(tv_entity_destroy(host.0, *id)))),
    );
    assert_eq!(walkers.map(|id| client.state_of(id)), [TV_ENTITY_STALE; 4]);
    assert_eq!(client.loaded_in("hall"), [bats[1]]);
}

#[test]
fn a_newly_visible_area_is_brought_without_the_rest() {
    let (host, client) = (dungeon(), dungeon());
    let crypt =
        Scope { areas: vec![("hall".into(), (10, 0, 5, 10))], clusters: strings(&["crypt"]), ..hall() };
    client.apply(&host.patch_within(&hall(), || {
        host.set("hall", 0, (12, 3), 5);
        host.move_to(host.rat("crypt"), "hall");
        host.spawn("crypt", 1);
    }));
    client.set("hall", 0, (11, 3), 6);
    client.apply(&crypt.catch_up(&host.snapshot()));
    assert_eq!([11, 12].map(|x| client.tile("hall", 0, (x, 3))), [1, 5]);
    assert_eq!(
        ["hall", "crypt"].map(|name| client.loaded_in(name)),
        ["hall", "crypt"].map(|name| host.loaded_in(name))
    );

    let both = Scope {
        areas: vec![("hall".into(), (0, 0, 15, 10))],
        clusters: strings(&["hall", "crypt"]),
        ..hall()
    };
    client.apply(&host.patch_within(&both, || host.move_to(host.rat("hall"), "crypt")));
    assert_eq!(client.hash(), host.hash());
}

#[test]
fn a_generated_entity_that_walks_off_or_dies_is_not_shown_again() {
    let [host, client] = [(); 2].map(|()| World::new());
    let scope = Scope { kind: TV_KIND_CLUSTERS, clusters: strings(&["wood"]), ..Scope::default() };
    let supply = |world: &World| {
        let health = world.byte_type("health");
        ["deer", "fox", "owl"].map(|key| world.supply("wood", key, &[(health, 5)]))
    };
    let [deer, fox, owl] = supply(&host);
    client.apply(&host.patch_within(&scope, || {
        host.move_to(deer, "meadow");
        ok!(tv_entity_destroy(host.0, fox));
        put(host.type_of("health"), owl, &[4]);
    }));
    assert_eq!(
        supply(&client).map(|id| client.state_of(id)),
        [TV_ENTITY_UNLOADED, TV_ENTITY_STALE, TV_ENTITY_LOADED]
    );
    assert_eq!(byte(client.type_of("health"), owl), Some(4));
}
