//! A schema of its own for each test, on the server that `with-postgres` has started.

use crate::place::{Fault, Fuse, Place};
use crate::proxy::Proxy;
use parking_lot::{Mutex, MutexGuard};
use postgres::{Client, NoTls};
use std::path::PathBuf;
use std::process::Command;

/// Some tests stop the server, so all take turns. This counts the schemas.
static TURN: Mutex<u32> = Mutex::new(0);
static CONTROL: Mutex<()> = Mutex::new(());

pub fn file(name: &str) -> PathBuf {
    let folder = std::env::var_os("TILEVAULT_TEST_POSTGRES");
    PathBuf::from(folder.expect("run these tests through tests/stores/with-postgres")).join(name)
}

pub fn port() -> u16 {
    std::fs::read_to_string(file("port")).unwrap().trim().parse().unwrap()
}

fn is_running() -> bool {
    file("data/postmaster.pid").exists()
}

fn control(arguments: &[&str]) {
    assert!(Command::new(file("control")).args(arguments).status().unwrap().success());
}

/// Ends the server's processes at once, with all that they hold only in memory.
pub fn stop_if(is_wanted: impl FnOnce() -> bool) {
    let _control = CONTROL.lock();
    if is_wanted() && is_running() {
        control(&["stop", "-m", "immediate"]);
    }
}

/// A request that nobody waits for may get here when the test has moved on.
fn cut_power(fuse: &Fuse) {
    stop_if(|| fuse.is_burning());
}

pub fn start() {
    let _control = CONTROL.lock();
    if !is_running() {
        control(&["start"]);
    }
}

pub struct Schema {
    name: String,
    fuse: Fuse,
    proxy: Proxy,
    _turn: MutexGuard<'static, u32>,
}

impl Schema {
    /// Straight to the server. More parameters may follow.
    pub fn url(&self, credentials: &str) -> String {
        self.url_at(credentials, port())
    }

    fn url_at(&self, credentials: &str, port: u16) -> String {
        format!("postgres://{credentials}@127.0.0.1:{port}/postgres?options=-csearch_path%3D{}", self.name)
    }

    pub fn connect(&self) -> Client {
        Client::connect(&self.url("game:sesame"), NoTls).unwrap()
    }

    pub fn run(&self, sql: &str) {
        self.connect().batch_execute(&format!("SET synchronous_commit = on; {sql}")).unwrap();
    }
}

impl Place for Schema {
    fn new() -> Self {
        let (mut turn, fuse) = (TURN.lock(), Fuse::default());
        *turn += 1;
        start();
        let (name, proxy) =
            (format!("test_{}_{turn}", std::process::id()), Proxy::start(port(), fuse.clone(), cut_power));
        let schema = Self { name, fuse, proxy, _turn: turn };
        schema.run(&format!("CREATE SCHEMA {}", schema.name));
        schema
    }

    fn location(&self) -> String {
        self.url_at("game:sesame", self.proxy.port) + "&sslmode=disable"
    }

    fn fuse(&self) -> &Fuse {
        &self.fuse
    }

    fn reboot(&self, _: u64) {
        stop_if(|| true);
        start();
    }

    fn pages(&self) -> Vec<Vec<u8>> {
        self.connect()
            .query("SELECT id FROM tilevault_pages", &[])
            .unwrap()
            .iter()
            .map(|row| row.get(0))
            .collect()
    }

    fn damage(&self, id: &[u8]) {
        let update = "UPDATE tilevault_pages SET bytes = bytes || 'x'::bytea WHERE id = $1";
        assert_eq!(self.connect().execute(update, &[&id]).unwrap(), 1);
    }

    /// For a full disk, a trigger gives the server's own error for each row after so many.
    fn with_fault<R>(&self, fault: Fault, after: usize, work: impl FnOnce() -> R) -> (R, bool) {
        if fault != Fault::FullDisk {
            return self.fuse.burn(fault, after, work);
        }
        self.run(&format!(
            "CREATE SEQUENCE writes;
             CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                 IF nextval('writes') > {after} THEN RAISE disk_full; END IF; RETURN NEW; END $$;
             CREATE TRIGGER fill AFTER INSERT OR UPDATE ON tilevault_pages FOR EACH ROW EXECUTE FUNCTION fill();
             CREATE TRIGGER fill AFTER INSERT OR UPDATE ON tilevault_saves FOR EACH ROW EXECUTE FUNCTION fill()"
        ));
        let result = work();
        let writes: i64 = self.connect().query_one("SELECT nextval('writes') - 1", &[]).unwrap().get(0);
        self.run("DROP FUNCTION fill CASCADE; DROP SEQUENCE writes");
        (result, writes as usize > after)
    }
}
