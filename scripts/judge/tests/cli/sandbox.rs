//! A throw-away workspace, and what the tool did in it.

use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Does what the first word of its input says.
pub const SCRIPTED: &str = include_str!("../programs/scripted.rs");
/// How long a test waits for something that should happen at once.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Sandbox(TempDir);

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The tool while it runs, with both of its outputs as one stream of lines.
pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("Cargo.toml", "[workspace]\nresolver = \"3\"\nmembers = []\n");
        sandbox
    }

    /// A sandbox with one puzzle, `p`.
    pub fn with(source: &str, settings: &str) -> Self {
        let sandbox = Self::new();
        sandbox.puzzle("p", source, settings);
        sandbox
    }

    /// A copy of this repository's workspace, with only `common` and our three puzzles.
    pub fn like_ours() -> Self {
        let sandbox = Self::new();
        let crates = ["common", "block_game", "game_of_life", "yut_nori"];
        for part in crates.into_iter().chain(["Cargo.toml", "Cargo.lock", "testdata"]) {
            for (path, content) in files(&repository(part)) {
                sandbox
                    .write(path.strip_prefix(repository("")).unwrap().to_str().unwrap(), content);
            }
        }
        let mut manifest: toml_edit::DocumentMut = sandbox.read("Cargo.toml").parse().unwrap();
        manifest["workspace"]["members"] = toml_edit::value(toml_edit::Array::from_iter(crates));
        sandbox.write("Cargo.toml", manifest.to_string());
        sandbox
    }

    /// All the user's files, to tell whether a command changed any.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        files(&self.path(""))
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    pub fn member(&self, name: &str, edition: &str, rest: &str) {
        let package =
            format!("[package]\nname = {name:?}\nversion = \"1.2.3\"\nedition = {edition:?}\n");
        self.write(&format!("{name}/Cargo.toml"), package + rest);
        let root = self.read("Cargo.toml").replace(&format!("{name:?}, "), "");
        self.write("Cargo.toml", root.replace("members = [", &format!("members = [{name:?}, ")));
    }

    /// `settings` may go on with further tables.
    pub fn puzzle(&self, name: &str, source: &str, settings: &str) {
        self.member(name, "2024", &format!("[package.metadata.judge]\n{settings}\n"));
        self.write(&format!("{name}/src/main.rs"), source);
    }

    /// `case` is `puzzle/name`.
    pub fn case(&self, case: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(&format!("testdata/{case}.in"), input);
        self.write(&format!("testdata/{case}.out"), answer);
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command.args(args).current_dir(self.path(""));
        command.env("CARGO_TARGET_DIR", self.path("elsewhere")).env_remove("CARGO_PKG_NAME");
        command
    }

    pub fn judge(&self, args: &[&str]) -> Ran {
        Ran::of(self.command(args), "")
    }

    /// Each case's row from `check --json`.
    pub fn rows(&self) -> BTreeMap<String, Value> {
        let ran = self.judge(&["check", "--json"]);
        assert!(ran.code < 2, "{}", ran.stderr);
        let rows = ran.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        rows.map(|row| (row["case"].as_str().unwrap().to_owned(), row)).collect()
    }

    /// Judges `p` on cases of (input, answer, verdict, a part of the message).
    #[track_caller]
    pub fn expect_verdicts(&self, cases: &[(&str, &str, &str, &str)]) {
        for (index, (input, answer, ..)) in cases.iter().enumerate() {
            self.case(&format!("p/{index}"), input, answer);
        }
        let rows = self.rows();
        for (index, case @ (.., verdict, message)) in cases.iter().enumerate() {
            let row = &rows[&index.to_string()];
            assert!(
                row["verdict"] == *verdict && row["message"].as_str().unwrap().contains(message),
                "{case:?} gave {row}"
            );
        }
    }
}

impl Ran {
    pub fn of(command: Command, stdin: impl AsRef<[u8]>) -> Self {
        let output =
            assert_cmd::Command::from_std(command).write_stdin(stdin.as_ref()).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { code: output.status.code().unwrap(), stdout, stderr }
    }

    /// Asserts the exit status, and that each of `parts` was printed somewhere.
    #[track_caller]
    pub fn expect(self, code: i32, parts: &[&str]) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{all}");
        for part in parts {
            assert!(all.contains(part), "no {part:?} in:\n{all}");
        }
        self
    }
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        // One pipe for both outputs keeps their lines in order.
        let (reader, writer) = io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = channel();
        thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// The next line that has `part` in it.
    #[track_caller]
    pub fn await_line(&self, part: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok());
        lines
            .find(|line| {
                line.contains(part) || {
                    println!("{line}");
                    false
                }
            })
            .expect(part)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }
}

#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came true that {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

fn files(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(root)
        .into_iter()
        .filter_entry(|entry| entry.file_name() != "elsewhere");
    let files = entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    files.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path).canonicalize().unwrap()
}
