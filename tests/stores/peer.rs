//! Another process, which does to a store what it is told, one line at a time.

use crate::game::{Game, Store};
use crate::support::*;
use std::io::{BufRead, BufReader, Lines, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::process::{Child, ChildStderr, Stdio};
use std::time::Duration;

/// Any test of the suite would do.
const HOST: &str = "callbacks::a_killed_process_leaves_the_old_or_the_new_save";

pub struct Peer {
    process: Child,
    answers: Lines<BufReader<ChildStderr>>,
    pipe: RawFd,
}

impl Peer {
    pub fn start() -> Self {
        Self::start_in(".".as_ref())
    }

    pub fn start_in(folder: &std::path::Path) -> Self {
        let mut process =
            child(HOST).current_dir(folder).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let pipe = process.stderr.take().unwrap();
        Self { process, pipe: pipe.as_raw_fd(), answers: BufReader::new(pipe).lines() }
    }

    pub fn at(location: &str) -> Self {
        let mut peer = Self::start();
        assert_eq!(peer.ask(&format!("open {location}")), 0);
        peer
    }

    pub fn tell(&mut self, order: &str) {
        self.process.stdin.as_mut().unwrap().write_all(format!("{order}\n").as_bytes()).unwrap();
    }

    pub fn answer(&mut self) -> i64 {
        let line = self.answers.next().expect("the peer has ended").unwrap();
        line.parse().unwrap_or_else(|_| {
            self.process.stdin = None;
            panic!("{line}{:#?}", Vec::from_iter(self.answers.by_ref().flatten()))
        })
    }

    pub fn answers_within(&self, time: Duration) -> bool {
        let mut pipe = libc::pollfd { fd: self.pipe, events: libc::POLLIN, revents: 0 };
        call!(libc::poll(&mut pipe, 1, time.as_millis() as i32)) > 0
    }

    pub fn ask(&mut self, order: &str) -> i64 {
        self.tell(order);
        self.answer()
    }

    /// Gives the last answer that was not read yet.
    pub fn kill(mut self) -> Option<i64> {
        self.process.kill().unwrap();
        self.answers.by_ref().map_while(|line| line.ok()?.parse().ok()).last()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        drop((self.process.kill(), self.process.wait()));
    }
}

/// One write, so that a kill cannot cut the number short.
fn answer(number: impl Into<i64>) {
    std::io::stderr().write_all(format!("{}\n", number.into()).as_bytes()).unwrap();
}

pub fn serve_if_child() {
    if !is_child() {
        return;
    }
    let (mut store, mut game) = (Store(0), Game::new());
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let (order, word) = line.split_once(' ').unwrap_or((&line, ""));
        match order {
            "open" => answer(Store::try_open(word, 0).map(|opened| store = opened).err().unwrap_or(TV_OK)),
            "close" => {
                (store, game) = (Store(0), Game::new());
                answer(TV_OK);
            }
            "load" => answer(game.load(&store, word)),
            "check" => answer(game.checked_day()),
            "reclaim" => answer(store.reclaim(1000)),
            "advance" => {
                game.play();
                answer(game.save(&store, word));
            }
            "autosave" => loop {
                game.play_and_save(&store, 1);
                answer(game.day());
                if game.day() % 4 == 0 {
                    store.reclaim(1000);
                }
            },
            _ => panic!("there is no order {order:?}"),
        }
    }
    std::process::exit(0);
}
