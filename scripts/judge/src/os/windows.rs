//! Processes on Windows, where a job object ends its members when its last handle closes.

use super::Usage;
use crate::program::Ending;
use crate::size::Size;
use anyhow::{Result, ensure};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, IntoRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::ptr;
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{
    FILETIME, HANDLE, STATUS_ACCESS_VIOLATION, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
    WAIT_OBJECT_0,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, GetCurrentProcess, GetSystemTimes, WaitForSingleObject,
};

pub const CLIPBOARDS: &[&[&str]] = &[&["clip"]];
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";

/// Large, because nothing wakes the supervisor when a pipe fills.
const PIPE_SIZE: u32 = 4 << 20;
/// Windows gives a core to any thread that has waited this long for one.
const LONGEST_WAIT_FOR_CORE: Duration = Duration::from_secs(4);

/// A program in a job of its own. Dropping it ends the job.
pub struct Process {
    child: Child,
    job: Option<OwnedHandle>,
    /// As last measured: its CPU time, and how long the machine's cores have been idle.
    cpu: Duration,
    machine_idle: Duration,
    last_ran: Instant,
}

/// A pipe that the supervisor empties between measurements, without ever blocking on it.
pub struct Pipe {
    reader: PipeReader,
    is_filling_fast: bool,
}

/// What a supervisor waits for. It is in a job too, so all that it started ends with it.
pub struct Events;

/// Puts a program out of reach of the console's Ctrl-C.
pub fn detach(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// Nothing to do: the stack is a property of the binary.
pub fn set_stack(_: Size) -> io::Result<()> {
    Ok(())
}

/// Here only Ctrl-C ends a program in the foreground along with the tool.
pub fn end_with_tool(command: &mut Command) -> &mut Command {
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
        STATUS_ACCESS_VIOLATION => Ending::Killed("an access violation".into()),
        STATUS_STACK_BUFFER_OVERRUN => Ending::Killed("an abort".into()),
        code if code as u32 >> 28 == 0xC => Ending::Killed(format!("exception {code:#X}")),
        code => Ending::Exited(code),
    }
}

/// A word as it is typed into `cmd` and PowerShell, or into PowerShell where they differ.
pub fn quote(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c)) {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '%']) {
        format!("'{}'", word.replace('\'', "''"))
    } else {
        format!("\"{word}\"")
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
        Ok(Self {
            child,
            job,
            cpu: Duration::ZERO,
            machine_idle: machine_idle(),
            last_ran: Instant::now(),
        })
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

    /// Windows does not say whether a program is waiting for a core. It is taken to be if no core
    /// has been idle, and it has run lately.
    pub fn usage(&mut self) -> Usage {
        let (cpu, machine_idle) = (self.cpu_time(), machine_idle());
        let has_run = cpu > self.cpu;
        let may_be_waiting =
            machine_idle == self.machine_idle && self.last_ran.elapsed() < LONGEST_WAIT_FOR_CORE;
        (self.cpu, self.machine_idle) = (cpu, machine_idle);
        if has_run {
            self.last_ran = Instant::now();
        }
        let memory = peak_memory(self.child.as_raw_handle());
        Usage { cpu, memory, is_busy: has_run || may_be_waiting }
    }

    /// That of the whole job. Besides missing the program's children, `GetProcessTimes` would
    /// give the supervisor's own time under Wine.
    fn cpu_time(&self) -> Duration {
        let Some(job) = &self.job else { return Duration::ZERO };
        let mut used = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (kind, size) = (JobObjectBasicAccountingInformation, size_of_val(&used) as u32);
        // SAFETY: the handle is open, and `used` has the stated kind and size.
        unsafe {
            let to = (&raw mut used).cast();
            QueryInformationJobObject(job.as_raw_handle(), kind, to, size, ptr::null_mut());
        }
        duration((used.TotalKernelTime + used.TotalUserTime) as u64)
    }

    pub fn finish(&mut self) -> io::Result<(Ending, Usage)> {
        let usage = self.usage();
        self.job = None;
        let _ = self.child.kill();
        Ok((ending(self.child.wait()?), Usage { is_busy: false, ..usage }))
    }
}

impl Pipe {
    /// With the end that the program writes to.
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let [mut reader, mut writer]: [HANDLE; 2] = [ptr::null_mut(); 2];
        // SAFETY: the pointers are to handles, which are ours once the call has succeeded.
        unsafe {
            check(CreatePipe(&mut reader, &mut writer, ptr::null(), PIPE_SIZE) != 0)?;
            let reader = PipeReader::from_raw_handle(reader);
            Ok((Self { reader, is_filling_fast: false }, PipeWriter::from_raw_handle(writer)))
        }
    }

    /// Copies what is in the pipe now, and returns how much that was.
    pub fn drain(&mut self, to: &mut impl Write) -> io::Result<u64> {
        let length = bytes_in(self.reader.as_raw_handle()).unwrap_or(0);
        self.is_filling_fast = length > PIPE_SIZE / 4;
        let mut piece = (&self.reader).take(length.into());
        io::copy(&mut io::BufReader::with_capacity(1 << 16, &mut piece), to)
    }
}

impl Events {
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

    /// Waits until `process` ends or `timeout` passes. Fails if the tool is gone.
    pub fn wait(
        &mut self,
        process: &Process,
        pipes: [Option<&Pipe>; 2],
        timeout: Duration,
    ) -> Result<()> {
        if !pipes.iter().flatten().any(|pipe| pipe.is_filling_fast) {
            process.ends_within(timeout);
        }
        ensure!(bytes_in(io::stdin().as_raw_handle()).is_some(), "interrupted");
        Ok(())
    }
}

pub fn has_busy_thread() -> bool {
    false
}

/// Nothing to do: no process can leave its job.
pub fn end_strays() {}

/// The memory of this process, which stands for the least that a Rust program takes.
pub fn own_memory() -> Size {
    // SAFETY: the call has no requirements.
    peak_memory(unsafe { GetCurrentProcess() })
}

fn peak_memory(process: HANDLE) -> Size {
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: `memory` has the stated size.
    unsafe { GetProcessMemoryInfo(process, &mut memory, size_of_val(&memory) as u32) };
    Size(memory.PeakWorkingSetSize as u64)
}

fn machine_idle() -> Duration {
    let mut idle = FILETIME::default();
    // SAFETY: the other two times may be null.
    unsafe { GetSystemTimes(&mut idle, ptr::null_mut(), ptr::null_mut()) };
    duration(u64::from(idle.dwHighDateTime) << 32 | u64::from(idle.dwLowDateTime))
}

/// Windows counts time in steps of 100 ns.
fn duration(steps: u64) -> Duration {
    Duration::from_nanos(100 * steps)
}

/// `None` once the pipe is empty and its other end is closed.
fn bytes_in(pipe: HANDLE) -> Option<u32> {
    let (mut length, none) = (0, ptr::null_mut());
    // SAFETY: all pointers but the one to the total length may be null.
    let is_open = unsafe { PeekNamedPipe(pipe, ptr::null_mut(), 0, none, &mut length, none) };
    (is_open != 0).then_some(length)
}

fn check(is_ok: bool) -> io::Result<()> {
    if is_ok { Ok(()) } else { Err(io::Error::last_os_error()) }
}

fn job_around(process: HANDLE) -> io::Result<OwnedHandle> {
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
