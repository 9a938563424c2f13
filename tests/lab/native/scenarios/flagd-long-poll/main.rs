//! A lightly loaded feature-flag server that long-polls its configuration service without holding a lock.
use std::collections::VecDeque;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::{Condvar, Mutex, RwLock};
use std::thread::Builder;

#[path = "../../lab.rs"]
mod lab;

static FLAGS: RwLock<[u8; 4]> = RwLock::new([0; 4]);
static IMPRESSIONS: Impressions = Impressions { pending: Mutex::new(VecDeque::new()), added: Condvar::new() };

struct Impressions {
    pending: Mutex<VecDeque<u8>>,
    added: Condvar,
}

impl Impressions {
    fn note(&self, flag: u8) {
        self.pending.lock().unwrap().push_back(flag);
        self.added.notify_one();
    }

    fn next_batch(&self) -> VecDeque<u8> {
        let mut pending = self.added.wait_while(self.pending.lock().unwrap(), |flags| flags.is_empty()).unwrap();
        std::mem::take(&mut pending)
    }
}

fn export_impressions() {
    loop {
        let batch = IMPRESSIONS.next_batch();
        eprintln!("{} impressions", batch.len());
    }
}

fn watch_for_changes(mut service: TcpStream) {
    let mut update = [0; 4];
    while service.write_all(b"poll").and_then(|()| service.read_exact(&mut update)).is_ok() {
        *FLAGS.write().unwrap() = update;
    }
}

fn serve_sdk(mut stream: TcpStream) {
    let mut flag = [0];
    while stream.read_exact(&mut flag).is_ok() {
        let value = FLAGS.read().unwrap()[usize::from(flag[0] % 4)];
        IMPRESSIONS.note(flag[0]);
        stream.write_all(&[value]).unwrap();
    }
}

fn main() {
    let service = lab::backend(25_000);
    let listener = lab::start(4, 400, c"1");
    Builder::new().name("config-watch".into()).spawn(move || watch_for_changes(service)).unwrap();
    for n in 0..3 {
        Builder::new().name(format!("export-{n}")).spawn(export_impressions).unwrap();
    }
    for stream in listener.incoming().flatten() {
        Builder::new().name("sdk-conn".into()).spawn(move || serve_sdk(stream)).unwrap();
    }
}
