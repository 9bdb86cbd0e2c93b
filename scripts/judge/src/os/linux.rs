//! What Linux tells about running processes, through `/proc`.

use super::Usage;
use crate::size::Size;
use libc::pid_t;
use std::fs;
use std::os::fd::RawFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

pub const CLIPBOARDS: &[&[&str]] =
    &[&["wl-copy"], &["xclip", "-selection", "clipboard"], &["xsel", "--clipboard", "--input"]];
pub const MAX_RSS_UNIT: Size = Size::kb(1);
/// The stack is a resource limit here, not a property of the binary.
pub const LINKED_STACK: Option<Size> = None;
/// The most that any user may ask for.
pub const PIPE_SIZE: usize = 1 << 20;

/// A pipe that stays small is only slower.
pub fn enlarge_pipe(pipe: RawFd) {
    // SAFETY: this command takes one integer, and no pointers.
    unsafe { libc::fcntl(pipe, libc::F_SETPIPE_SZ, PIPE_SIZE as libc::c_int) };
}

/// The peak memory of this process, from which that of each child starts.
pub fn own_memory() -> Size {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    Size::kb(peak.and_then(|kb| kb.parse().ok()).unwrap_or(0))
}

pub fn stack_link_flag(_: Size) -> Option<String> {
    None
}

/// Has a program in the foreground end with the tool, however that ends.
pub fn end_with_tool(command: &mut Command) -> &mut Command {
    // SAFETY: `prctl` is safe between `fork` and `exec`, and this option takes one integer.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        })
    }
}

/// Makes this process, and not `init`, the parent of its children's orphans.
pub fn adopt_orphans() {
    // SAFETY: this option takes one integer, and no pointers.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

/// The usage of a process and its descendants: their total time, and the largest one's memory.
pub fn usage(pid: pid_t) -> Option<Usage> {
    let stat = stat(Path::new(&format!("/proc/{pid}")))?;
    // Numbered as in proc_pid_stat(5), where the state is the third.
    let fields: Vec<&str> = stat.split(' ').collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    // SAFETY: `sysconf` takes no pointers.
    let [hertz, page] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
    let own = Usage {
        cpu: Duration::from_secs((14..=17).map(field).sum::<Option<u64>>()?) / hertz as u32,
        memory: Size(field(24)? * page as u64),
        is_busy: busy_threads(pid) > 0,
    };
    let descendants = children(pid).into_iter().filter_map(usage);
    Some(descendants.fold(own, |all, child| Usage { cpu: all.cpu + child.cpu, ..all.max(child) }))
}

pub fn busy_threads(pid: pid_t) -> usize {
    threads(pid).filter_map(|thread| stat(&thread)).filter(|stat| stat.starts_with('R')).count()
}

pub fn children(pid: pid_t) -> Vec<pid_t> {
    let lists: String =
        threads(pid).flat_map(|thread| fs::read_to_string(thread.join("children"))).collect();
    lists.split_whitespace().flat_map(str::parse).collect()
}

fn threads(pid: pid_t) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|thread| thread.path())
}

/// The fields that follow the name, which may itself hold spaces and brackets.
fn stat(task: &Path) -> Option<String> {
    let stat = fs::read(task.join("stat")).ok()?;
    Some(String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.to_owned())
}
