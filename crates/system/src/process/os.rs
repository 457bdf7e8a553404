//! The few things about processes that each system does its own way.

use std::process::ExitStatus;

/// How a process ended, and its peak resident bytes if the system kept them.
pub type Reaped = std::io::Result<(ExitStatus, u64)>;

#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::io::{self, Write};
    use std::mem::MaybeUninit;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus, Stdio};
    use std::sync::{Arc, Once};

    use rustix::process::{Pid, Signal, WaitOptions};

    use super::Reaped;

    /// Gives the program a process group, so that all of it can be stopped at once.
    /// On Linux we also adopt its orphans, so even one that leaves the group is found.
    pub fn isolate(command: &mut Command) {
        command.process_group(0);
        keep_exit_statuses();
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    }

    /// If whoever started us ignores SIGCHLD, the system throws away our children's exit statuses.
    /// Any handler undoes that.
    pub fn keep_exit_statuses() {
        static HANDLED: Once = Once::new();
        HANDLED.call_once(|| drop(signal_hook::flag::register(libc::SIGCHLD, Arc::default())));
    }

    /// A shell that stops a process group if we are killed outright, which closes its stdin.
    pub struct Watchdog(Option<Child>);

    impl Watchdog {
        pub fn start() -> Watchdog {
            let mut shell = Command::new("/bin/sh");
            shell
                .args(["-c", "read group && { read _; kill -s KILL -- -$group; }"])
                .process_group(0);
            Watchdog(
                shell
                    .stdin(Stdio::piped())
                    .stdout(Stdio::null())
                    .stderr(Stdio::null())
                    .spawn()
                    .ok(),
            )
        }

        pub fn id(&self) -> Option<u32> {
            self.0.as_ref().map(Child::id)
        }

        pub fn watch(&mut self, leader: &Child) {
            if let Some(stdin) = self.0.as_mut().and_then(|shell| shell.stdin.as_mut()) {
                let _ = writeln!(stdin, "{}", leader.id());
            }
        }

        pub fn kill_group(&mut self, leader: u32) {
            if let Some(leader) = Pid::from_raw(leader as i32) {
                let _ = rustix::process::kill_process_group(leader, Signal::KILL);
            }
        }
    }

    impl Drop for Watchdog {
        fn drop(&mut self) {
            if let Some(shell) = &mut self.0 {
                let _ = (shell.kill(), shell.wait());
            }
        }
    }

    /// Clears away an adopted orphan that has ended.
    pub fn reap(orphan: u32) {
        if let Some(orphan) = Pid::from_raw(orphan as i32) {
            let _ = rustix::process::waitpid(Some(orphan), WaitOptions::NOHANG);
        }
    }

    /// Sampling, the safe way to measure memory, misses a peak between two samples.
    /// `wait4` has the true one.
    pub fn wait(child: Child) -> Reaped {
        let mut status = 0;
        let mut usage = MaybeUninit::<libc::rusage>::zeroed();
        // SAFETY: both pointers are to live locals of the types that `wait4` fills in.
        while unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, usage.as_mut_ptr()) }
            < 0
        {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        // SAFETY: `rusage` holds only integers, so it was valid even as zeros.
        let peak = unsafe { usage.assume_init() }.ru_maxrss as u64;
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        Ok((ExitStatus::from_raw(status), peak * unit))
    }
}

#[cfg(windows)]
pub use windows::*;

#[cfg(windows)]
mod windows {
    use std::os::windows::io::AsRawHandle;
    use std::process::{Child, Command};
    use std::sync::OnceLock;

    use win32job::{ExtendedLimitInfo, Job};

    /// Windows stops all that is in this job when it is dropped, or if we are killed.
    fn new_job() -> Option<Job> {
        Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close()).ok()
    }

    /// Puts our own process into a job, which every child is then born in. Otherwise a child
    /// would stay behind if we were killed before its watchdog had it.
    pub fn isolate(_: &mut Command) {
        static OURS: OnceLock<Option<Job>> = OnceLock::new();
        OURS.get_or_init(|| new_job().filter(|job| job.assign_current_process().is_ok()));
    }

    pub fn keep_exit_statuses() {}

    /// The job of one program. It also has an orphan whose parent ended before `family` saw it.
    pub struct Watchdog(Option<Job>);

    impl Watchdog {
        pub fn start() -> Watchdog {
            Watchdog(new_job())
        }

        pub fn id(&self) -> Option<u32> {
            None
        }

        /// What the program has started before this moment is left to `family`.
        pub fn watch(&mut self, leader: &Child) {
            if let Some(job) = &self.0 {
                let _ = job.assign_process(leader.as_raw_handle() as isize);
            }
        }

        pub fn kill_group(&mut self, _: u32) {
            self.0 = None;
        }
    }

    pub fn reap(_: u32) {}

    pub fn wait(mut child: Child) -> super::Reaped {
        Ok((child.wait()?, 0))
    }
}
