//! An upload pipeline whose scanning stage runs a slow child process for every file.
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::sync::mpsc::{sync_channel, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

#[path = "../../lab.rs"]
mod lab;

#[inline(never)]
fn receive_uploads(mut stream: TcpStream, quarantine: SyncSender<Vec<u8>>) {
    let mut body = [0; 64];
    while let Ok(size @ 1..) = stream.read(&mut body) {
        quarantine.send(body[..size].to_vec()).unwrap();
        stream.write_all(b"202").unwrap();
    }
}

/// The stand-in scanner reads a pipe that stays open, so it ends only when the server does.
#[inline(never)]
fn run_antivirus(file: &[u8]) -> bool {
    let mut scanner = Command::new("/bin/cat").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let mut input = scanner.stdin.take().unwrap();
    input.write_all(file).unwrap();
    scanner.wait().unwrap().success()
}

#[inline(never)]
fn scan_files(quarantine: Receiver<Vec<u8>>, clean: SyncSender<Vec<u8>>) {
    for file in quarantine {
        if run_antivirus(&file) {
            clean.send(file).unwrap();
        }
    }
}

#[inline(never)]
fn publish_files(clean: Receiver<Vec<u8>>) {
    for file in clean {
        eprintln!("published {} bytes", file.len());
    }
}

#[inline(never)]
fn renew_lease() {
    loop {
        thread::sleep(Duration::from_secs(7));
    }
}

fn main() {
    let listener = lab::start(6, 10, c"file body");
    let (to_scanner, quarantine) = sync_channel(4);
    let (to_publisher, clean) = sync_channel(4);
    thread::spawn(renew_lease);
    thread::spawn(move || publish_files(clean));
    thread::spawn(move || scan_files(quarantine, to_publisher));
    for stream in listener.incoming().flatten() {
        let quarantine = to_scanner.clone();
        thread::spawn(move || receive_uploads(stream, quarantine));
    }
}
