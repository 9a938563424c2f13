//! What the Rust scenarios use of lab.h. These functions fork, so call them before any thread starts.
#![allow(dead_code)] // Each scenario compiles this file, and may use only a part.

use std::ffi::{c_char, CStr};
use std::net::{TcpListener, TcpStream};
use std::os::fd::FromRawFd;

extern "C" {
    fn lab_init();
    fn lab_listen() -> i32;
    fn lab_backend(delay_ms: i32) -> i32;
    fn lab_clients(listener: i32, count: i32, pause_ms: i32, request: *const c_char);
    fn lab_ready();
}

/// A connection to a new process, which echoes each message after the delay.
pub fn backend(delay_ms: i32) -> TcpStream {
    // SAFETY: no other thread runs yet, and nothing else owns the new socket.
    unsafe { TcpStream::from_raw_fd(lab_backend(delay_ms)) }
}

/// Listens, starts clients that send the request again after each pause, and tells the recorder to begin.
pub fn start(clients: i32, pause_ms: i32, request: &CStr) -> TcpListener {
    // SAFETY: no other thread runs yet, and nothing else owns the new socket.
    unsafe {
        lab_init();
        let fd = lab_listen();
        lab_clients(fd, clients, pause_ms, request.as_ptr());
        lab_ready();
        TcpListener::from_raw_fd(fd)
    }
}
