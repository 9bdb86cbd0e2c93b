//! Does numbered tasks on several runners at once, and hands over the results in order.

use super::Runner;
use anyhow::Result;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

pub struct Pool {
    jobs: usize,
    /// Started as they are needed, and kept for the next tasks.
    runners: Vec<Runner>,
}

/// Results that wait for an earlier one.
struct Queue<T, Take> {
    ready: BTreeMap<usize, Result<T>>,
    taken: usize,
    take: Take,
    ended: Option<Result<()>>,
}

impl Pool {
    /// Without `jobs`, there is one for each core.
    pub fn new(jobs: Option<NonZeroUsize>) -> Self {
        let jobs = jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        Self { jobs, runners: Vec::new() }
    }

    pub fn runner(&mut self) -> Result<&mut Runner> {
        Ok(&mut self.runners(1)?[0])
    }

    /// Calls `work` on each of `0..tasks`, and `take` on each result, until either fails or `take`
    /// breaks.
    pub fn each<T: Send>(
        &mut self,
        tasks: usize,
        work: impl Fn(&mut Runner, usize) -> Result<T> + Sync,
        take: impl FnMut(usize, T) -> ControlFlow<()> + Send,
    ) -> Result<()> {
        let next = AtomicUsize::new(0);
        let queue = Mutex::new(Queue { ready: BTreeMap::new(), taken: 0, take, ended: None });
        let runners = self.runners(tasks.min(self.jobs))?;
        thread::scope(|scope| {
            for runner in runners {
                scope.spawn(|| {
                    while let Some(task) =
                        Some(next.fetch_add(1, Relaxed)).filter(|&task| task < tasks)
                    {
                        let result = work(runner, task);
                        if queue.lock().expect("no task panics").offer(task, result).is_break() {
                            break;
                        }
                    }
                });
            }
        });
        queue.into_inner().expect("no task panics").ended.unwrap_or(Ok(()))
    }

    fn runners(&mut self, count: usize) -> Result<&mut [Runner]> {
        while self.runners.len() < count {
            self.runners.push(Runner::new()?);
        }
        Ok(&mut self.runners[..count])
    }
}

impl<T, Take: FnMut(usize, T) -> ControlFlow<()>> Queue<T, Take> {
    fn offer(&mut self, task: usize, result: Result<T>) -> ControlFlow<()> {
        self.ready.insert(task, result);
        while self.ended.is_none() {
            let Some(result) = self.ready.remove(&self.taken) else {
                return ControlFlow::Continue(());
            };
            self.ended = match result {
                Ok(value) => (self.take)(self.taken, value).break_value().map(Ok),
                Err(error) => Some(Err(error)),
            };
            self.taken += 1;
        }
        ControlFlow::Break(())
    }
}
