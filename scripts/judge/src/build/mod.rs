//! Step 2: builds solutions and helpers.
//!
//! Cargo resolves and builds the downloaded libraries, and works out each call of rustc from the
//! user's profile, flags and build scripts. The [`wrapper`] makes those calls for local crates, and
//! [`compile`] keeps their results by content.

pub mod compile;
mod features;
mod helper;
mod log;
pub mod wrapper;

use crate::cargo::{self, Artifact, BuildScript, Metadata, Target};
use crate::os;
use crate::program::Program;
use crate::size::Size;
use crate::store::{Lease, digest};
use crate::workspace::{Puzzle, Workspace};
use anyhow::{Result, anyhow};
use log::Log;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::thread;
use wrapper::{Reply, Request};

/// With more puzzles than this, nobody is waiting on an edit, and incremental state would fill the disk.
const MOST_QUICK: usize = 16;
/// How many programs fit on Cargo's command line.
const MOST_AT_ONCE: usize = if cfg!(windows) { 150 } else { 3000 };

/// How to build a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// As its site would: in release, with the site's `cfg`s and without features.
    Site,
    /// The same program, built sooner, though it may run more slowly.
    Quick,
    /// As for the site, but integer overflow panics, and backtraces have line numbers.
    OverflowChecks,
    /// With debug assertions, overflow checks and default features, and without the site's `cfg`s.
    Debug,
}

pub struct Solution {
    pub program: Program,
    /// It is less optimised than [`Mode::Site`] would make it.
    pub is_quick: bool,
}

/// A solution, or the compiler's errors.
pub type Built = Result<Solution, String>;

/// What a [`Builder`] tells of its work.
pub enum Event<'a> {
    Progress(&'a str),
    /// Cargo has ended. These are the warnings of the crates that were compiled anew.
    Done(Vec<String>),
}

/// The programs that it builds last as long as it does.
pub struct Builder<'a> {
    pub workspace: &'a Workspace,
    notify: Box<dyn Fn(Event) + Sync + 'a>,
    sources: Mutex<BTreeSet<PathBuf>>,
    _lease: Lease,
}

/// A puzzle's libraries, as Cargo resolved and built them.
pub struct Libraries {
    pub metadata: Metadata,
    /// The puzzle's binary has one too, though it was not compiled.
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
}

/// A program to build, and how.
struct Job<'a> {
    puzzle: &'a Puzzle,
    target: &'a Target,
    features: BTreeSet<String>,
    request: Request,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, notify: impl Fn(Event) + Sync + 'a) -> Result<Self> {
        let (notify, _lease) = (Box::new(notify), workspace.store().lease()?);
        Ok(Self { workspace, notify, sources: Mutex::default(), _lease })
    }

    /// One result for each puzzle: an error if the set-up is at fault.
    pub fn solutions(&self, puzzles: &[&Puzzle], mode: Mode) -> Vec<Result<Built>> {
        let may_be_quick = mode != Mode::Site && puzzles.len() <= MOST_QUICK;
        let jobs: Vec<Job> = (puzzles.iter())
            .map(|puzzle| {
                let request = self.request(puzzle, mode, puzzle.settings.limits().stack);
                Job::new(puzzle, &puzzle.binary, Request { may_be_quick, ..request })
            })
            .collect();
        let mut batches: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, job) in jobs.iter().enumerate() {
            batches.entry(job.batch()).or_default().push(index);
        }
        let mut built: BTreeMap<usize, Result<Built>> = BTreeMap::new();
        for batch in batches.values().flat_map(|batch| batch.chunks(MOST_AT_ONCE)) {
            let jobs: Vec<&Job> = batch.iter().map(|&index| &jobs[index]).collect();
            built.extend(batch.iter().copied().zip(self.build(&jobs)));
        }
        built.into_values().collect()
    }

    pub fn solution(&self, puzzle: &Puzzle, mode: Mode) -> Result<Built> {
        self.solutions(&[puzzle], mode).remove(0)
    }

    /// Builds only what the solution depends on. The inner error is the compiler's.
    /// `rustc` is a compiler to use in place of Cargo's own.
    pub fn libraries(
        &self,
        puzzle: &Puzzle,
        host: &str,
        rustc: Option<&Path>,
    ) -> Result<Result<Libraries, String>> {
        let request = Request { program_flags: None, ..self.request(puzzle, Mode::Site, Size(0)) };
        let job = Job::new(puzzle, &puzzle.binary, request);
        let (metadata, log) = thread::scope(|scope| {
            let flags = ["--filter-platform", host, "--all-features"];
            let metadata = scope.spawn(move || Metadata::load(&self.workspace.root, &flags));
            let mut cargo = self.command();
            // Bare rustc has to be able to link the libraries.
            cargo.env("CARGO_PROFILE_RELEASE_PANIC", "unwind");
            if let Some(rustc) = rustc {
                cargo.env("RUSTC", rustc).arg("--ignore-rust-version");
            }
            let log = self.run(cargo, &[&job]);
            (metadata.join().expect("loading never panics"), log)
        });
        let (metadata, mut log) = (metadata?, log?);
        if !log.artifacts.iter().any(|artifact| artifact.target.is("bin")) {
            return Ok(Err(log.obstacle(log.failed())?));
        }
        log.point_into_store();
        Ok(Ok(Libraries { metadata, artifacts: log.artifacts, scripts: log.scripts }))
    }

    /// Every file that the compiler read for what was built so far.
    pub fn sources(&self) -> BTreeSet<PathBuf> {
        self.sources.lock().expect("no build panics").clone()
    }

    fn request(&self, puzzle: &Puzzle, mode: Mode, stack: Size) -> Request {
        let mut flags: Vec<String> = vec!["-Aunexpected_cfgs".into()];
        if mode == Mode::Debug {
            flags.push("-Cdebug-assertions=on".into());
        } else {
            flags.extend(puzzle.settings.facts().cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
        }
        if matches!(mode, Mode::Debug | Mode::OverflowChecks) {
            flags.extend(
                ["-Coverflow-checks=on", "-Cdebuginfo=1", "-Cstrip=none"].map(String::from),
            );
            // Else the line numbers stay in object files, which are moved.
            flags.extend(cfg!(target_os = "macos").then(|| "-Csplit-debuginfo=packed".into()));
        }
        Request {
            store: self.workspace.store().0,
            flags,
            program_flags: Some(Vec::from_iter(os::stack_link_flag(stack))),
            keeps_features: mode == Mode::Debug,
            may_be_quick: false,
        }
    }

    /// Builds jobs of one batch.
    fn build(&self, jobs: &[&Job]) -> Vec<Result<Built>> {
        let log = match self.run(self.command(), jobs) {
            Ok(log) => log,
            Err(error) => return jobs.iter().map(|_| Err(anyhow!("{error:#}"))).collect(),
        };
        let replies: HashMap<(&Path, &str), &Reply> = (log.replies.iter())
            .filter_map(|reply| Some(((&*reply.package_dir, reply.program.as_deref()?), reply)))
            .collect();
        let reply = |job: &Job| replies.get(&(job.dir(), &*job.target.name)).copied();
        // Cargo stops at the first library that fails. If that is one puzzle's own, the rest go on.
        let failed: HashSet<&Path> = log.failed().map(|reply| &*reply.package_dir).collect();
        let is_own = jobs.iter().any(|job| failed.contains(job.dir()));
        let is_held_up = |job: &Job| is_own && reply(job).is_none() && !failed.contains(job.dir());
        let held_up: Vec<&Job> = jobs.iter().copied().filter(|job| is_held_up(job)).collect();
        let mut later =
            if held_up.is_empty() { Vec::new() } else { self.build(&held_up) }.into_iter();

        let result = |job: &&Job| match reply(job) {
            Some(Reply { made: Some(path), is_quick, .. }) => Ok(Ok(Solution {
                program: Program::new(path.clone(), job.dir()),
                is_quick: *is_quick,
            })),
            Some(reply) => log::errors(reply).map(Err),
            None if is_held_up(job) => later.next().expect("each was built"),
            None => {
                let needed = log.failed().filter(|reply| !is_own || reply.package_dir == job.dir());
                log.obstacle(needed).map(Err)
            }
        };
        jobs.iter().map(result).collect()
    }

    fn command(&self) -> Command {
        let mut cargo = cargo::command(&self.workspace.root);
        cargo.args(["build", "--release"]);
        cargo
    }

    fn run(&self, mut cargo: Command, jobs: &[&Job]) -> Result<Log> {
        let first = jobs[0];
        if !first.request.keeps_features {
            cargo.arg("--no-default-features");
        }
        for job in jobs {
            // The older resolver takes the root package's features only by their bare names.
            let is_root = job.dir() == self.workspace.root;
            let owner =
                if is_root { String::new() } else { format!("{}/", job.puzzle.package.name) };
            cargo.args(job.features.iter().map(|feature| format!("--features={owner}{feature}")));
        }
        let packages = jobs.iter().map(|job| format!("--package={}", job.puzzle.package.spec()));
        let targets =
            jobs.iter().map(|job| format!("--{}={}", job.target.kind[0], job.target.name));
        cargo.args(packages.chain(targets).collect::<BTreeSet<String>>());

        let log = Log::of(cargo, &first.request, &|status| (self.notify)(Event::Progress(status)));
        let replies = log.iter().flat_map(|log| &log.replies);
        let sources = replies.clone().flat_map(|reply| reply.sources.iter().cloned());
        self.sources.lock().expect("no build panics").extend(sources);
        (self.notify)(Event::Done(replies.flat_map(warnings).collect()));
        log
    }
}

impl<'a> Job<'a> {
    fn new(puzzle: &'a Puzzle, target: &'a Target, request: Request) -> Self {
        Self { puzzle, target, features: features::needed(&puzzle.package, target), request }
    }

    fn dir(&self) -> &Path {
        self.puzzle.package.dir()
    }

    /// Jobs with the same batch share a run of Cargo. It gives a library the features that any of
    /// its packages asks for, so they must all ask for the same.
    fn batch(&self) -> String {
        let package = &self.puzzle.package;
        // Cargo does not say in its JSON whose build script has failed.
        let has_script = package.targets_of("custom-build").next().is_some();
        let has_features = self.request.keeps_features || !self.features.is_empty();
        let features = has_features.then_some((&package.features, &self.features));
        digest((&self.request, &package.dependencies, features, has_script.then_some(&package.id)))
    }
}

/// One line each. Beside errors they would only be in the way.
fn warnings(reply: &Reply) -> impl Iterator<Item = String> {
    reply.diagnostics.iter().filter(|_| reply.made.is_some()).filter_map(|warning| {
        let place = warning.places().next()?.outermost();
        Some(format!("{}:{}: {}", place.file_name, place.line_start, warning.message))
    })
}
