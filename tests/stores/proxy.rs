//! Stands between the library and the tests' server, and cuts the connection at a chosen request.

use crate::place::{Fault, Fuse};
use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

pub struct Proxy {
    pub port: u16,
    is_over: Arc<AtomicBool>,
}

impl Proxy {
    pub fn start(server: u16, fuse: Fuse, stop_server: fn(&Fuse)) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let proxy = Self { port: listener.local_addr().unwrap().port(), is_over: Arc::default() };
        let is_over = proxy.is_over.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten().take_while(|_| !is_over.load(SeqCst)) {
                if let Ok(server) = TcpStream::connect((Ipv4Addr::LOCALHOST, server)) {
                    let fuse = fuse.clone();
                    thread::spawn(move || relay(&client, &server, &fuse, stop_server));
                }
            }
        });
        proxy
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.is_over.store(true, SeqCst);
        drop(TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)));
    }
}

fn relay(client: &TcpStream, server: &TcpStream, fuse: &Fuse, stop_server: fn(&Fuse)) {
    let loses_answer = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            pass_on(server, client, || !loses_answer.load(SeqCst));
            drop(server.shutdown(Shutdown::Write));
            // The server closes its end once the session is over, so the next session never meets this one's locks.
            drop(std::io::copy(&mut &*server, &mut std::io::sink()));
            drop(client.shutdown(Shutdown::Both));
        });
        pass_on(client, server, || match fuse.next(false) {
            None => true,
            Some(Fault::LateFailure) => !loses_answer.swap(true, SeqCst),
            Some(Fault::Failure | Fault::FullDisk) => false,
            Some(Fault::PowerCut) => {
                stop_server(fuse);
                false
            }
        });
        drop(server.shutdown(Shutdown::Write));
    });
}

fn pass_on(mut from: &TcpStream, mut to: &TcpStream, mut may_pass: impl FnMut() -> bool) {
    /// What a client says as it leaves. Nobody waits for it, so counting it would be a race.
    const GOODBYE: &[u8] = b"X\0\0\0\x04";
    let mut bytes = vec![0; 1 << 16];
    drop(to.set_nodelay(true));
    while let Ok(length @ 1..) = from.read(&mut bytes)
        && (&bytes[..length] == GOODBYE || may_pass())
        && to.write_all(&bytes[..length]).is_ok()
    {}
}
