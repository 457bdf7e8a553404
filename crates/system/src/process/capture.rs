//! What a program writes to one of its streams.

use std::io::{self, Read};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};

use super::{GRACE, in_background};
use crate::interrupt::locked;

/// Reads a pipe as it fills, counting all of it and keeping its end.
pub struct Capture {
    seen: Arc<Mutex<(usize, Vec<u8>)>>,
    closed: Receiver<()>,
}

impl Capture {
    pub fn start(kept: usize) -> io::Result<(Capture, io::PipeWriter)> {
        let (mut pipe, end) = io::pipe()?;
        let seen = Arc::new(Mutex::new((0, Vec::new())));
        let shared = Arc::clone(&seen);
        let closed = in_background(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let (total, tail) = &mut *locked(&shared);
                *total += length;
                tail.extend(&buffer[..length]);
                tail.drain(..tail.len().saturating_sub(kept));
            }
        })?;
        Ok((Capture { seen, closed }, end))
    }

    pub fn total(&self) -> usize {
        locked(&self.seen).0
    }

    pub fn finish(&self) -> String {
        let _ = self.closed.recv_timeout(GRACE);
        String::from_utf8_lossy(&locked(&self.seen).1).into()
    }
}
