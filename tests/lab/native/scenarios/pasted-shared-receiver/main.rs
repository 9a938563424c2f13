//! A lightly loaded paste server whose workers share one channel receiver behind a mutex.
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

#[path = "../../lab.rs"]
mod lab;

type Job = Box<dyn FnOnce() + Send>;

struct Worker {
    jobs: Arc<Mutex<Receiver<Job>>>,
}

impl Worker {
    #[inline(never)]
    fn next_job(&self) -> Option<Job> {
        self.jobs.lock().unwrap().recv().ok()
    }

    #[inline(never)]
    fn run(&self) {
        while let Some(job) = self.next_job() {
            job();
        }
    }
}

fn store_paste(mut stream: TcpStream) {
    let mut text = [0; 256];
    if let Ok(size) = stream.read(&mut text) {
        let _ = write!(stream, "stored {size}");
    }
}

#[inline(never)]
fn expire_pastes() {
    loop {
        thread::sleep(Duration::from_secs(30));
    }
}

fn main() {
    let listener = lab::start(2, 400, c"some text");
    let (sender, receiver) = mpsc::channel::<Job>();
    let jobs = Arc::new(Mutex::new(receiver));
    for _ in 0..6 {
        let worker = Worker { jobs: Arc::clone(&jobs) };
        thread::spawn(move || worker.run());
    }
    thread::spawn(expire_pastes);
    for stream in listener.incoming().flatten() {
        sender.send(Box::new(move || store_paste(stream))).unwrap();
    }
}
