//! A link shortener whose importer asks for the write lock while it still has a read guard.
use std::collections::HashMap;
use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::{mpsc, RwLock};
use std::thread::{self, Builder};

#[path = "../../lab.rs"]
mod lab;

#[derive(Default)]
struct Links {
    targets: RwLock<HashMap<u8, u32>>,
}

impl Links {
    fn resolve(&self, code: u8) -> u32 {
        self.targets.read().unwrap().get(&code).copied().unwrap_or(0)
    }

    fn insert(&self, code: u8, target: u32) {
        self.targets.write().unwrap().insert(code, target);
    }

    fn import_alias(&self, alias: u8, code: u8) {
        if let Some(target) = self.targets.read().unwrap().get(&code) {
            self.insert(alias, *target);
        }
    }
}

fn redirect_visitors(links: &Links, listener: &TcpListener) {
    let (mut stream, _) = listener.accept().unwrap();
    let mut code = [0];
    while stream.read_exact(&mut code).is_ok() {
        stream.write_all(&links.resolve(code[0]).to_be_bytes()).unwrap();
    }
}

fn deliver_webhooks(events: mpsc::Receiver<u8>) {
    for code in events {
        eprintln!("link {code} changed");
    }
}

fn main() {
    let listener = lab::start(6, 30, c"a");
    let links = Links::default();
    links.insert(b'a', 1);
    let (_changes, events) = mpsc::channel();
    thread::scope(|scope| {
        Builder::new().name("webhooks".into()).spawn_scoped(scope, || deliver_webhooks(events)).unwrap();
        for n in 0..6 {
            Builder::new()
                .name(format!("web-{n}"))
                .spawn_scoped(scope, || redirect_visitors(&links, &listener))
                .unwrap();
        }
        Builder::new().name("importer".into()).spawn_scoped(scope, || links.import_alias(b'b', b'a')).unwrap();
    });
}
