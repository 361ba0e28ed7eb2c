//! The suite on PostgreSQL, and what is promised of URLs and connections.

use crate::game::{Game, Store};
use crate::peer::Peer;
use crate::place::{Fault, Place};
use crate::server::{self, Schema};
use crate::support::*;

suite!(Schema);

fn opens(url: &str) -> tv_status {
    let status = Store::status_of_opening(url, 0);
    assert!(status == TV_OK || !last_error().contains("same"), "{}", last_error());
    status
}

#[test]
fn one_database_holds_many_stores() {
    let schema = Schema::new();
    let at = |name: &str| format!("{}#{name}", schema.location());
    let names = ["default", "North", "north", "'; DROP TABLE tilevault_pages; --", "věž"];
    fails!(TV_ERROR_NOT_FOUND, Store::status_of_opening(&at("north"), TV_STORE_MUST_EXIST), "north");
    let stores = names.map(|name| Store::open(&at(name)));
    fails!(TV_ERROR_NOT_FOUND, Store::status_of_opening(&at("south"), TV_STORE_MUST_EXIST), "south");
    for (days, store) in stores.iter().enumerate() {
        Game::new().play_and_save(store, days + 1);
    }
    // The other stores are open, and have pages of the same ids.
    ok!(stores[4].delete("auto"));
    ok!(stores[4].reclaim(10));
    assert!(stores[..4].iter().map(|store| store.day_of("auto")).eq(1..=4));
    assert_eq!(Store::open(&schema.location().replace("postgres://", "postgresql://")).day_of("auto"), 1);
}

#[test]
fn a_newer_store_is_refused() {
    let schema = Schema::new();
    drop(schema.open());
    schema.run("UPDATE tilevault_stores SET version = 2");
    fails!(TV_ERROR_NEWER_FORMAT, opens(&schema.location()), "newer tilevault");
}

#[test]
fn a_server_that_stops_in_the_middle_of_a_large_save_fails_it_and_the_next_call_reconnects() {
    let (schema, game) = (Schema::new(), Game::new());
    let store = schema.open();
    game.play_and_save(&store, 3);
    game.hoard(9 << 20);
    let (status, has_struck) = schema.with_fault(Fault::PowerCut, 20, || game.save(&store, "auto"));
    assert!(has_struck);
    fails!(TV_ERROR_IO, status, "connection");
    fails!(TV_ERROR_IO, game.save(&store, "auto"), "cannot reach");

    server::start();
    assert_eq!(store.day_of("auto"), 3);
    game.play_and_save(&store, 1);
    let loaded = Game::new();
    ok!(loaded.load(&store, "auto"));
    assert!(loaded.contents() == game.contents());
    assert_eq!(Peer::at(&schema.location()).ask("reclaim"), TV_ERROR_CONFLICT.into());
}

#[test]
fn a_save_never_refers_to_pages_that_were_reclaimed_while_the_connection_was_lost() {
    let (schema, game) = (Schema::new(), Game::new());
    let store = schema.open();
    game.play_and_save(&store, 5);
    ok!(store.delete("auto"));
    schema.reboot(0);
    assert_eq!(Peer::at(&schema.location()).ask("reclaim"), 0);

    fails!(TV_ERROR_IO, game.save(&store, "auto"), "lost");
    fails!(TV_ERROR_DAMAGED, game.save(&store, "auto"), "lacks");
    assert!(store.names().is_empty());

    // The game can go on without them.
    let report = Report(get!(tv_world_discard_damaged(game.world.0)));
    assert!(!report.notes().is_empty());
    ok!(game.save(&store, "auto"));
    let loaded = Game::new();
    ok!(loaded.load(&store, "auto"));
    assert!(loaded.contents() == game.contents());
}

#[test]
fn a_long_wait_is_busy() {
    let (schema, game) = (Schema::new(), Game::on_day(1));
    let (store, mut other) = (schema.open(), schema.connect());
    other.batch_execute("BEGIN; LOCK tilevault_pages").unwrap();
    fails!(TV_ERROR_BUSY, game.save(&store, "auto"), "try again");
    other.batch_execute("ROLLBACK").unwrap();
    ok!(game.save(&store, "auto"));
}

#[test]
fn sslmode_is_honoured() {
    let schema = Schema::new();
    drop(schema.open());
    // The server admits one of these users only with TLS, and the other only without.
    let [encrypted, plain] = ["encrypted:sesame", "plain:sesame"].map(|user| schema.url(user));
    let [authority, stranger] =
        ["authority.crt", "stranger.crt"].map(|name| server::file(name).display().to_string());
    ok!(opens(&format!("{plain}&sslmode=disable")));
    fails!(TV_ERROR_IO, opens(&format!("{encrypted}&sslmode=disable")), "sslmode");
    for more in ["", "&sslmode=prefer", "&sslmode=require"] {
        ok!(opens(&format!("{encrypted}{more}")));
    }
    for mode in ["require", "verify-ca", "verify-full"] {
        ok!(opens(&format!("{encrypted}&sslmode={mode}&sslrootcert={authority}")));
        fails!(TV_ERROR_IO, opens(&format!("{encrypted}&sslmode={mode}&sslrootcert={stranger}")), "TLS");
    }
    fails!(TV_ERROR_IO, opens(&format!("{encrypted}&sslmode=verify-full")), "TLS");
    fails!(TV_ERROR_IO, opens(&format!("{encrypted}&sslrootcert=system")), "TLS");

    // With hostaddr, the host's name is only compared with the certificate's.
    let renamed =
        encrypted.replace("127.0.0.1", "other.invalid") + "&hostaddr=127.0.0.1&sslrootcert=" + &authority;
    ok!(opens(&format!("{renamed}&sslmode=verify-ca")));
    fails!(TV_ERROR_IO, opens(&format!("{renamed}&sslmode=verify-full")), "TLS");

    let (certified, files) = (schema.url("certified"), server::file("certified").display().to_string());
    fails!(TV_ERROR_IO, opens(&certified));
    Game::new()
        .play_and_save(&Store::open(&format!("{certified}&sslcert={files}.crt&sslkey={files}.key")), 2);
}

#[test]
fn a_server_without_tls_is_refused_if_tls_is_required() {
    use std::io::{Read, Write};
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://game:sesame@{}/saves?sslmode=require", listener.local_addr().unwrap());
    let server = std::thread::spawn(move || {
        let (mut client, mut rest) = (listener.accept().unwrap().0, Vec::new());
        client.read_exact(&mut [0; 8]).and_then(|()| client.write_all(b"N")).unwrap();
        client.read_to_end(&mut rest).unwrap()
    });
    fails!(TV_ERROR_IO, opens(&url), "TLS");
    assert_eq!(server.join().unwrap(), 0);
}

#[test]
fn no_message_shows_a_password() {
    let schema = Schema::new();
    let (_open, server) = (Store::open(&schema.url("game:sesame")), format!("127.0.0.1:{}", server::port()));
    fails!(TV_ERROR_IO, opens(&schema.url("game:not-sesame")), "password");
    fails!(TV_ERROR_IO, opens(&schema.url("game;sesame")), "user");
    fails!(
        TV_ERROR_NOT_FOUND,
        opens(&format!("postgres://game:sesame@{server}/saves&password=sesame")),
        "database"
    );
    fails!(TV_ERROR_IO, opens(&format!("postgres://game:sesame@{server}/postgres?options=-csesame")), "code");
    fails!(
        TV_ERROR_IO,
        opens(&format!("postgres://game@{server}/postgres?sslrootcert=sesame")),
        "sslrootcert"
    );
    for rest in [
        "game:se@same@SERVER/postgres",
        "game:se/same@SERVER/postgres",
        "127.0.0.1:sesame/postgres",
        "game:sesame@SERVER/postgres?sesame",
        "game@SERVER/postgres?password=open&sesame=1",
        "game@SERVER/postgres?sslmode=sesame",
        "game:sesame@SERVER/postgres?ssl%6Dode=require",
        "game:sesame@SERVER/postgres?sslmode=verify-ca",
        "game:sesame@SERVER/postgres?sslmode=require&sslrootcert=system",
        "game:sesame@/postgres",
    ] {
        fails!(TV_ERROR_INVALID_ARGUMENT, opens(&format!("postgres://{}", rest.replace("SERVER", &server))));
    }
}
