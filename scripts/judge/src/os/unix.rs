//! Processes on Linux and macOS.

use super::pipe::Pipe;
use super::{Usage, kernel};
use crate::program::Ending;
use crate::size::Size;
use anyhow::{Result, ensure};
use libc::{c_int, pid_t};
use signal_hook::low_level::{pipe, signal_name};
use std::io::{self, Read};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{mem, process, ptr};

pub const END_OF_INPUT: &str = "Ctrl-D";
/// How long output may gather in a pipe that fills slowly.
const SLOW_PIPE_WAIT: Duration = Duration::from_millis(2);

/// A program in a process group of its own. Dropping it ends the group.
pub struct Process {
    pid: pid_t,
    finished: bool,
}

/// What a supervisor waits for.
pub struct Events {
    child_ended: UnixStream,
    told_to_stop: UnixStream,
}

/// Puts a program out of reach of the terminal's Ctrl-C.
pub fn detach(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Gives the programs started from now on this much stack, as far as the system allows.
pub fn set_stack(stack: Size) -> io::Result<()> {
    if kernel::LINKED_STACK.is_some() {
        return Ok(());
    }
    let mut limit = stack_limit();
    limit.rlim_cur = stack.0.min(limit.rlim_max);
    // SAFETY: `limit` is a valid `rlimit`.
    check(unsafe { libc::setrlimit(libc::RLIMIT_STACK, &limit) })
}

/// The stack that a program really gets when it asks for `stack`.
pub fn granted_stack(stack: Size) -> Size {
    stack.min(kernel::LINKED_STACK.unwrap_or(Size(stack_limit().rlim_max)))
}

fn stack_limit() -> libc::rlimit {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` is a valid `rlimit`. With that and a valid resource, the call cannot fail.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) };
    limit
}

fn ending(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(signal) => Ending::Killed(
            signal_name(signal).map_or_else(|| format!("signal {signal}"), Into::into),
        ),
        None => Ending::Exited(status.code().expect("it exited, as no signal ended it")),
    }
}

/// A word as it is typed into a shell.
pub fn quote(word: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(word).expect("only a NUL could fail").into_owned()
}

/// Text as the clipboard programs read it.
pub fn clipboard_bytes(text: &str) -> Vec<u8> {
    text.into()
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { pid: detach(command).spawn()?.id() as pid_t, finished: false })
    }

    /// Leaves it unreaped, so that its id cannot pass to a stranger before its group is ended.
    pub fn has_ended(&self) -> io::Result<bool> {
        let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: `siginfo_t` is plain data, and `si_pid` stays 0 unless the call sets it.
        unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            check(libc::waitid(libc::P_PID, self.pid as libc::id_t, &mut info, flags))?;
            Ok(info.si_pid() != 0)
        }
    }

    pub fn usage(&self) -> Usage {
        kernel::usage(self.pid).unwrap_or_default()
    }

    pub fn finish(&mut self) -> io::Result<(Ending, Usage)> {
        self.finished = true;
        let mut status: c_int = 0;
        // SAFETY: `pid` is our unreaped child and names its group; `rusage` is plain data.
        let used = unsafe {
            libc::killpg(self.pid, libc::SIGKILL);
            libc::kill(self.pid, libc::SIGKILL);
            let mut used: libc::rusage = mem::zeroed();
            check(libc::wait4(self.pid, &mut status, 0, &mut used))?;
            used
        };
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let usage = Usage {
            cpu: time(used.ru_utime) + time(used.ru_stime),
            memory: Size(used.ru_maxrss as u64 * kernel::MAX_RSS_UNIT.0),
            is_busy: false,
        };
        Ok((ending(ExitStatus::from_raw(status)), usage))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.finished {
            let _ = self.finish();
        }
    }
}

impl Events {
    pub fn new() -> io::Result<Self> {
        kernel::adopt_orphans();
        // SAFETY: the argument is a valid `rlimit`. A crash is a verdict here, and needs no dump.
        check(unsafe {
            libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 })
        })?;
        let on = |signals: &[c_int]| {
            let (heard, raised) = UnixStream::pair()?;
            for &signal in signals {
                pipe::register(signal, raised.try_clone()?)?;
            }
            io::Result::Ok(heard)
        };
        Ok(Self {
            child_ended: on(&[libc::SIGCHLD])?,
            told_to_stop: on(&[libc::SIGINT, libc::SIGTERM, libc::SIGHUP])?,
        })
    }

    /// Waits until standard input has a job or has ended. False if a signal says to stop instead.
    pub fn await_job(&self) -> io::Result<bool> {
        Ok(!readable([self.told_to_stop.as_raw_fd(), libc::STDIN_FILENO], None)?[0])
    }

    /// Waits until a child ends, a pipe needs emptying or `timeout` passes. Fails if the
    /// supervisor has to leave.
    pub fn wait(
        &mut self,
        _: &Process,
        pipes: [Option<&Pipe>; 2],
        timeout: Duration,
    ) -> Result<()> {
        let has_slow_pipe = pipes.iter().flatten().any(|pipe| pipe.is_slow());
        let timeout = if has_slow_pipe { SLOW_PIPE_WAIT } else { timeout };
        // `poll` skips a negative descriptor.
        let [first, second] = pipes.map(|pipe| pipe.and_then(Pipe::to_poll).unwrap_or(-1));
        let signals = (self.child_ended.as_raw_fd(), self.told_to_stop.as_raw_fd());
        // The tool sends nothing during a job, so readable input means that it is gone.
        let watched = [signals.0, signals.1, libc::STDIN_FILENO, first, second];
        let [child_ended, told_to_stop, tool_gone, ..] = readable(watched, Some(timeout))?;
        ensure!(!told_to_stop && !tool_gone, "interrupted");
        if child_ended {
            let _signals = self.child_ended.read(&mut [0; 64])?;
        }
        Ok(())
    }
}

/// Whether one of our threads besides the caller is running, or waiting for a core.
pub fn has_busy_thread() -> bool {
    kernel::busy_threads(process::id() as pid_t) > 1
}

/// Ends and reaps all children, which by now are what escaped from a program's group.
pub fn end_strays() {
    // SAFETY: the status may be null, and an unreaped child's id cannot be a stranger's.
    unsafe {
        while libc::waitpid(-1, ptr::null_mut(), libc::WNOHANG) != -1
            && let strays @ [_, ..] = &kernel::children(process::id() as pid_t)[..]
        {
            for &stray in strays {
                libc::kill(stray, libc::SIGKILL);
                libc::waitpid(stray, ptr::null_mut(), 0);
            }
        }
    }
}

fn readable<const N: usize>(files: [RawFd; N], timeout: Option<Duration>) -> io::Result<[bool; N]> {
    let mut polled = files.map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
    let timeout = timeout.map_or(-1, |timeout| timeout.as_millis() as c_int);
    loop {
        // SAFETY: `polled` holds `N` valid entries.
        match check(unsafe { libc::poll(polled.as_mut_ptr(), N as libc::nfds_t, timeout) }) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result.map(|()| polled.map(|file| file.revents != 0)),
        }
    }
}

fn check(result: c_int) -> io::Result<()> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
