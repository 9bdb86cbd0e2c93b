//! What macOS tells about running processes, through `libproc`.

use super::Usage;
use crate::size::Size;
use libc::{c_int, pid_t, proc_taskinfo};
use mach2::mach_time::mach_timebase_info;
use std::mem;
use std::os::fd::RawFd;
use std::process::{self, Command};
use std::time::Duration;

pub const CLIPBOARDS: &[&[&str]] = &[&["env", "LC_CTYPE=UTF-8", "pbcopy"]];
pub const MAX_RSS_UNIT: Size = Size(1);
/// The resource limit stops near 64 MB. The linker allows this much.
pub const LINKED_STACK: Option<Size> = Some(Size::mb(512));
pub const PIPE_SIZE: usize = 1 << 16;

/// Nothing to do: a pipe grows by itself.
pub fn enlarge_pipe(_: RawFd) {}

/// The memory of this process, which stands for the least that a Rust program takes.
pub fn own_memory() -> Size {
    usage(process::id() as pid_t).unwrap_or_default().memory
}

pub fn stack_link_flag(stack: Size) -> Option<String> {
    Some(format!("-Clink-arg=-Wl,-stack_size,{:#x}", stack.min(LINKED_STACK?).0))
}

/// Here only Ctrl-C ends a program in the foreground along with the tool.
pub fn end_with_tool(command: &mut Command) -> &mut Command {
    command
}

/// Orphans go to `launchd`, so here only a program's process group can be ended.
pub fn adopt_orphans() {}

pub fn children(_: pid_t) -> Vec<pid_t> {
    Vec::new()
}

pub fn usage(pid: pid_t) -> Option<Usage> {
    let task = task(pid)?;
    let mut tick = mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: `tick` is a valid `mach_timebase_info`.
    unsafe { mach_timebase_info(&mut tick) };
    Some(Usage {
        cpu: Duration::from_nanos(task.pti_total_user + task.pti_total_system) * tick.numer
            / tick.denom,
        memory: Size(task.pti_resident_size),
        is_busy: task.pti_numrunning > 0,
    })
}

pub fn busy_threads(pid: pid_t) -> usize {
    task(pid).map_or(0, |task| task.pti_numrunning as usize)
}

fn task(pid: pid_t) -> Option<proc_taskinfo> {
    let size = size_of::<proc_taskinfo>() as c_int;
    // SAFETY: `proc_taskinfo` is plain data, and the call writes at most `size` bytes of it.
    unsafe {
        let mut task: proc_taskinfo = mem::zeroed();
        let written =
            libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
        (written == size).then_some(task)
    }
}
