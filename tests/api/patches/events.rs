//! Events and tracking in patches.

use crate::events::{drain, listening, send};
use crate::support::*;
use fastrand::Rng;

#[test]
fn a_client_reads_at_its_own_pace_and_still_notices_a_lost_or_repeated_event() {
    let ((host, damage), (client, heard)) = (listening(), listening());
    let read_all = || ["sound", "score"].map(|receiver| drain(heard, receiver));
    let patches = [1, 2, 3].map(|amount| host.patch_of(|| send(damage, &[amount])));
    fails!(TV_ERROR_OUT_OF_SYNC, client.try_apply(&patches[1]), "damage");
    client.apply(&patches[0]);
    assert_eq!(read_all(), [[1], [1]]);
    fails!(TV_ERROR_OUT_OF_SYNC, client.try_apply(&patches[0]), "damage");
    fails!(TV_ERROR_OUT_OF_SYNC, client.try_apply(&patches[2]), "damage");
    client.apply(&patches[1]);
    assert_eq!(drain(heard, "sound"), [2]);
    client.apply(&patches[2]);
    assert_eq!(read_all(), [vec![3], vec![2, 3]]);
}

#[test]
fn the_hosts_cursors_are_not_sent() {
    let ((host, damage), (client, heard)) = (listening(), listening());
    client.apply(&host.patch_of(|| (1..=2).for_each(|amount| send(damage, &[amount]))));
    assert_eq!(client.hash(), host.hash());
    client.apply(&host.patch_of(|| _ = drain(damage, "sound")));
    assert_eq!(get!(tv_event_count(heard, s!("sound"))), 2);
    client.apply(&host.patch_of(|| _ = drain(damage, "score")));
    assert_eq!(client.hash(), host.hash());
}

#[test]
fn a_client_that_joined_by_a_save_may_read_before_its_first_patch() {
    let ((host, damage), (client, heard)) = (listening(), listening());
    send(damage, &[1]);
    client.load(&host.save(TV_LEVEL_LOW));
    ["sound", "score"].iter().for_each(|receiver| assert_eq!(drain(heard, receiver), [1]));
    client.apply(&host.patch_of(|| send(damage, &[2])));
    assert_eq!(drain(heard, "sound"), [2]);
}

#[test]
fn a_long_backlog_is_not_sent_again_and_an_undo_takes_events_back() {
    let ((host, damage), (client, heard)) = (listening(), listening());
    client.apply(&host.patch_of(|| (0..250).for_each(|amount| send(damage, &[amount]))));
    ok!(tv_history_checkpoint(host.0));
    for change in [&(|| send(damage, &[250])) as &dyn Fn(), &|| ok!(tv_history_undo(host.0))] {
        let patch = host.patch_of(change);
        assert!(patch.len() < 70, "{} bytes", patch.len());
        client.apply(&patch);
        assert_eq!(client.hash(), host.hash());
    }
    assert_eq!(drain(heard, "sound"), Vec::from_iter(0..250));
}

/// The host takes its events off its queue a tick late, and often sends the same one again. A relay passes them on.
#[test]
fn every_event_arrives_once_through_a_relay() {
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        let [(host, damage), (relay, relayed), (client, heard)] = [(); 3].map(|()| listening());
        let mut relayed_state = relay.snapshot();
        for _ in 0..60 {
            let sent = Vec::from_iter((0..random.u8(..3)).map(|_| random.u8(..2)));
            relay.apply(&host.patch_of(|| {
                ["sound", "score"].iter().for_each(|receiver| _ = drain(damage, receiver));
                sent.iter().for_each(|amount| send(damage, &[*amount]));
            }));
            let now = relay.snapshot();
            client.apply(&std::mem::replace(&mut relayed_state, relay.snapshot()).patch(&now));
            for receiver in ["sound", "score"] {
                assert_eq!(drain(heard, receiver), sent);
                if random.bool() {
                    assert_eq!(drain(relayed, receiver), sent);
                }
            }
            if random.bool() {
                let now = relay.snapshot();
                client.apply(&std::mem::replace(&mut relayed_state, relay.snapshot()).patch(&now));
            }
        }
    }
}

#[test]
fn tracking_travels_as_a_difference() {
    let (host, client) = (super::dungeon(), super::dungeon());
    let tracked = |world: &World| list!(u64, tv_tracking_list(world.0, 0, TV_TRACK_CHANGED, 0));
    let (health, crowd) = (host.type_of("health"), std::cell::OnceCell::new());
    ok!(tv_tracking_set_limit(host.0, 5));
    client.apply(&host.patch_of(|| {
        crowd.get_or_init(|| host.spawn("hall", 1000)).iter().for_each(|id| put(health, *id, &[1]));
        ok!(tv_tracking_advance(host.0));
    }));
    let before = host.snapshot();
    for id in &crowd.get().unwrap()[..3] {
        let patch = host.patch_of(|| put(health, *id, &[2]));
        assert!(patch.len() < 80, "{} bytes", patch.len());
        client.apply(&patch);
    }
    assert_eq!((tracked(&client).len(), client.save(TV_LEVEL_LOW)), (3, host.save(TV_LEVEL_LOW)));
    client.apply(&host.snapshot().patch(&before));
    assert_eq!(tracked(&client), [0; 0]);
}
