//! A geocoding front end whose rate limiter sleeps without releasing its lock.
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

#[path = "../../lab.rs"]
mod lab;

struct Bucket {
    tokens: u32,
}

impl Bucket {
    fn wait_for_refill(&mut self) {
        thread::sleep(Duration::from_millis(1700));
        self.tokens = 1;
    }
}

struct Quota {
    bucket: Mutex<Bucket>,
}

impl Quota {
    fn spend(&self) {
        let mut bucket = self.bucket.lock().unwrap();
        if bucket.tokens == 0 {
            bucket.wait_for_refill();
        }
        bucket.tokens -= 1;
    }
}

fn locate(quota: &Quota, address: &[u8]) -> String {
    quota.spend();
    format!("{},0", address.len())
}

fn handle_client(quota: &Quota, mut stream: TcpStream) {
    let mut address = [0; 64];
    while let Ok(size @ 1..) = stream.read(&mut address) {
        if stream.write_all(locate(quota, &address[..size]).as_bytes()).is_err() {
            break;
        }
    }
}

fn publish_statistics() {
    loop {
        thread::sleep(Duration::from_secs(20));
        eprintln!("statistics published");
    }
}

fn main() {
    let listener = lab::start(8, 10, c"1 Harbour Road");
    let quota = Arc::new(Quota { bucket: Mutex::new(Bucket { tokens: 4 }) });
    thread::Builder::new().name("stats".into()).spawn(publish_statistics).unwrap();
    for (n, stream) in listener.incoming().flatten().enumerate() {
        let quota = Arc::clone(&quota);
        thread::Builder::new().name(format!("api-{n}")).spawn(move || handle_client(&quota, stream)).unwrap();
    }
}
