//! Processes on Windows, where a job object ends its members when its last handle closes.

use super::Usage;
use crate::program::Ending;
use crate::size::Size;
use anyhow::Result;
use std::os::windows::io::{AsRawHandle, FromRawHandle, IntoRawHandle, OwnedHandle};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, ptr};
use windows_sys::Win32::Foundation::{FILETIME, HANDLE, STATUS_STACK_OVERFLOW, WAIT_OBJECT_0};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetProcessTimes, WaitForSingleObject,
};

pub const CLIPBOARDS: &[&[&str]] = &[&["clip"]];
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";

/// A program in a job of its own. Dropping it ends the job.
pub struct Process {
    child: Child,
    job: Option<OwnedHandle>,
}

/// The supervisor is in a job too, so however it ends, all that it started ends with it.
pub struct Supervisor;

/// Nothing to do: Ctrl-C may end the supervisor, since that closes its job.
pub fn detach(command: &mut Command) -> &mut Command {
    command
}

/// Nothing to do: the stack is a property of the binary.
pub fn set_stack(_: Size) -> io::Result<()> {
    Ok(())
}

/// Here only Ctrl-C ends a program in the foreground along with the tool.
pub fn tie(command: &mut Command) -> &mut Command {
    command
}

pub fn granted_stack(stack: Size) -> Size {
    stack
}

pub fn stack_link_flag(stack: Size) -> Option<String> {
    let flag = if cfg!(target_env = "msvc") { "/STACK:" } else { "-Wl,--stack," };
    Some(format!("-Clink-arg={flag}{}", stack.0))
}

fn ending(status: ExitStatus) -> Ending {
    match status.code().expect("every process has an exit code here") {
        STATUS_STACK_OVERFLOW => Ending::Killed("a stack overflow".into()),
        code if code as u32 >> 28 == 0xC => Ending::Killed(format!("exception {code:#X}")),
        code => Ending::Exited(code),
    }
}

/// Text as `clip` reads it whatever the code page: UTF-16.
pub fn clipboard_bytes(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let child = command.spawn()?;
        // This fails if the program has already ended, and the supervisor's job holds it in any case.
        let job = job_around(child.as_raw_handle()).ok();
        Ok(Self { child, job })
    }

    pub fn has_ended(&self) -> io::Result<bool> {
        Ok(self.ends_within(Duration::ZERO))
    }

    fn ends_within(&self, timeout: Duration) -> bool {
        // SAFETY: `child` keeps the handle open.
        unsafe {
            WaitForSingleObject(self.child.as_raw_handle(), timeout.as_millis() as u32)
                == WAIT_OBJECT_0
        }
    }

    pub fn usage(&self) -> Usage {
        let [mut born, mut died, mut kernel, mut user] = [FILETIME::default(); 4];
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: `child` keeps the handle open, and each pointer is to the type that is asked for.
        unsafe {
            GetProcessTimes(
                self.child.as_raw_handle(),
                &mut born,
                &mut died,
                &mut kernel,
                &mut user,
            );
            GetProcessMemoryInfo(
                self.child.as_raw_handle(),
                &mut memory,
                size_of_val(&memory) as u32,
            );
        }
        let time = |time: FILETIME| {
            Duration::from_nanos(
                100 * (u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime)),
            )
        };
        Usage {
            cpu: time(kernel) + time(user),
            memory: Size(memory.PeakWorkingSetSize as u64),
            busy: false,
        }
    }

    pub fn finish(&mut self) -> io::Result<(Ending, Usage)> {
        self.job = None;
        let _ = self.child.kill();
        Ok((ending(self.child.wait()?), self.usage()))
    }
}

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        // SAFETY: the call has no requirements.
        let job = job_around(unsafe { GetCurrentProcess() })?;
        // Left for the system to close, after the exit code is set.
        let _ = job.into_raw_handle();
        Ok(Self)
    }

    pub fn await_job(&self) -> io::Result<bool> {
        Ok(true)
    }

    pub fn wait(&mut self, process: &Process, timeout: Duration) -> Result<()> {
        process.ends_within(timeout);
        Ok(())
    }

    pub fn has_busy_thread(&self) -> bool {
        false
    }

    /// Nothing to do: no process can leave its job.
    pub fn end_strays(&self) {}
}

fn job_around(process: HANDLE) -> io::Result<OwnedHandle> {
    let check = |ok: bool| if ok { Ok(()) } else { Err(io::Error::last_os_error()) };
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the new handle is checked before it is owned, and `limits` has the stated size.
    unsafe {
        let handle = CreateJobObjectW(ptr::null(), ptr::null());
        check(!handle.is_null())?;
        let job = OwnedHandle::from_raw_handle(handle);
        let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        check(SetInformationJobObject(handle, kind, (&raw const limits).cast(), size) != 0)?;
        check(AssignProcessToJobObject(handle, process) != 0)?;
        Ok(job)
    }
}
