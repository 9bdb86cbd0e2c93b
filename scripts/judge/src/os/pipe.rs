//! A pipe that the supervisor empties between measurements, without ever blocking on it.

use super::kernel;
use std::io::{self, BufRead, BufReader, ErrorKind, PipeReader, PipeWriter, Write};
use std::os::fd::{AsRawFd, RawFd};

const READ_SIZE: usize = 1 << 16;
/// More than any pipe holds, and little enough that a flood cannot put off the next measurement.
const MOST_AT_ONCE: usize = 4 << 20;

pub struct Pipe {
    reader: BufReader<PipeReader>,
    is_enlarged: bool,
    flow: Flow,
}

/// What the last read found, which tells how to wait for the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    /// A little. Waking for each small write would cost the program more time than the write.
    Slow,
    /// Nothing, or so much that the pipe may soon be full.
    NoneOrFast,
    Closed,
}

impl Pipe {
    /// With the end that the program writes to.
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        // SAFETY: the descriptor is open, and this command takes one integer.
        unsafe { libc::fcntl(reader.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
        let reader = BufReader::with_capacity(READ_SIZE, reader);
        Ok((Self { reader, is_enlarged: false, flow: Flow::Slow }, writer))
    }

    /// Copies what is in the pipe now, and returns how much that was.
    pub fn drain(&mut self, to: &mut impl Write) -> io::Result<u64> {
        let mut moved = 0;
        while self.flow != Flow::Closed && moved < MOST_AT_ONCE {
            match self.reader.fill_buf() {
                Ok([]) => self.flow = Flow::Closed,
                Ok(bytes) => {
                    to.write_all(bytes)?;
                    let length = bytes.len();
                    self.reader.consume(length);
                    moved += length;
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error),
            }
        }
        if self.flow != Flow::Closed {
            if moved > 0 && !self.is_enlarged {
                kernel::enlarge_pipe(self.reader.get_ref().as_raw_fd());
                self.is_enlarged = true;
            }
            let is_slow = (1..kernel::PIPE_SIZE / 16).contains(&moved);
            self.flow = if is_slow { Flow::Slow } else { Flow::NoneOrFast };
        }
        Ok(moved as u64)
    }

    /// Whether to come back soon, whatever the pipe holds.
    pub(super) fn is_slow(&self) -> bool {
        self.flow == Flow::Slow
    }

    /// The descriptor, if new data in it is a reason to wake.
    pub(super) fn to_poll(&self) -> Option<RawFd> {
        (self.flow == Flow::NoneOrFast).then(|| self.reader.get_ref().as_raw_fd())
    }
}
