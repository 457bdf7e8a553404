//! A judged program and everything that it starts: their memory, and stopping them all.
//!
//! Memory is sampled. The system's limits cannot replace that: they hold for each process alone,
//! and they count address space that a program has only reserved.

use std::collections::HashSet;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use super::os::{self, Watchdog};
use crate::interrupt::locked;

/// A search for new members reads every process of the machine, so where there are many, it gets
/// at most one part in this many of the time. The samples between read only the known members.
const SEARCH_SHARE: u32 = 5;

/// The children that we have started ourselves. Each belongs to its own family, or to none.
static STARTED: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// A process id and a start time, since ids are used again.
type Identity = (Pid, u64);

#[derive(Default)]
pub struct Family {
    system: System,
    /// What was running before the program, such as a shell's pipe to `tee`, is not part of it.
    strangers: HashSet<Identity>,
    /// Remembered, so that an orphan is still known by its dead parent.
    members: HashSet<Identity>,
    next_search: Option<Instant>,
    leader: Option<u32>,
    watchdog: Option<u32>,
}

impl Drop for Family {
    fn drop(&mut self) {
        locked(&STARTED).retain(|&pid| ![self.leader, self.watchdog].contains(&Some(pid)));
    }
}

fn identity(process: &Process) -> Identity {
    (process.pid(), process.start_time())
}

impl Family {
    /// Call before starting the program.
    pub fn new() -> Family {
        let mut family = Family::default();
        family.refresh(ProcessesToUpdate::All);
        family.strangers = family.system.processes().values().map(identity).collect();
        family
    }

    /// Keeps these two processes out of every other family.
    pub fn begin(&mut self, leader: u32, watchdog: Option<u32>) {
        (self.leader, self.watchdog) = (Some(leader), watchdog);
        locked(&STARTED).extend(self.leader.into_iter().chain(watchdog));
    }

    fn refresh(&mut self, which: ProcessesToUpdate) {
        let wanted = ProcessRefreshKind::nothing().with_memory().with_cpu().without_tasks();
        self.system.refresh_processes_specifics(which, true, wanted);
    }

    /// The members that exist now, ended or not.
    fn look(&mut self) -> impl Iterator<Item = &Process> {
        let began = Instant::now();
        self.refresh(ProcessesToUpdate::All);
        self.next_search = Some(began + SEARCH_SHARE * began.elapsed());
        let Family { system, strangers, members, leader, .. } = self;
        let started = locked(&STARTED).clone();
        let is_anothers =
            |pid: Pid| started.contains(&pid.as_u32()) && *leader != Some(pid.as_u32());
        let ourselves = Pid::from_u32(std::process::id());
        loop {
            // A remembered parent counts unless another process has its id now.
            let is_member = |pid: Pid| match system.process(pid) {
                Some(parent) => members.contains(&identity(parent)),
                None => members.iter().any(|&(member, _)| member == pid),
            };
            let born: Vec<Identity> = (system.processes().values())
                .filter(|process| {
                    process.parent().is_some_and(|parent| parent == ourselves || is_member(parent))
                })
                .map(identity)
                .filter(|child| !members.contains(child) && !strangers.contains(child))
                .filter(|&(pid, _)| !is_anothers(pid))
                .collect();
            if born.is_empty() {
                break;
            }
            members.extend(born);
        }
        system.processes().values().filter(|process| members.contains(&identity(process)))
    }

    /// The resident bytes and the CPU time of all living members together.
    pub fn sample(&mut self) -> (u64, Duration) {
        if self.next_search.is_none_or(|due| due <= Instant::now()) {
            self.look().for_each(drop);
        } else {
            let known: Vec<Pid> = self.members.iter().map(|&(pid, _)| pid).collect();
            self.refresh(ProcessesToUpdate::Some(&known));
        }
        let all = self.system.processes().values();
        let members: Vec<_> = all.filter(|it| self.members.contains(&identity(it))).collect();
        let milliseconds = members.iter().map(|it| it.accumulated_cpu_time()).sum();
        (members.iter().map(|it| it.memory()).sum(), Duration::from_millis(milliseconds))
    }

    /// Kills every member, and says how many besides the `leader` were running.
    pub fn stop(&mut self, leader: u32, mut watchdog: Watchdog) -> usize {
        const MOST_ROUNDS: usize = 200;
        // To kill a single process on Windows, sysinfo starts `taskkill`. So the job has time first.
        const ROUNDS_FOR_THE_GROUP: usize = if cfg!(windows) { MOST_ROUNDS / 2 } else { 0 };
        let mut running = HashSet::new();
        // A member may start another while we kill it, so look again until none is left.
        for round in 0..MOST_ROUNDS {
            let members: Vec<&Process> = self.look().collect();
            watchdog.kill_group(leader);
            for member in &members {
                let pid = member.pid().as_u32();
                if (ROUNDS_FOR_THE_GROUP..).contains(&round) {
                    member.kill();
                }
                if pid != leader {
                    if member.status() != ProcessStatus::Zombie {
                        running.insert(pid);
                    }
                    os::reap(pid);
                }
            }
            if members.is_empty() {
                break;
            }
            thread::sleep(Duration::from_millis(2));
        }
        running.len()
    }
}
