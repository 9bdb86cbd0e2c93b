//! Why code cannot go into a single file.

use super::load::graph::{AUTHOR, Crate, CrateId, direct_dependency};
use crate::site::Edition;
use std::fmt;

/// An error whose cause is the code, as opposed to a fault in the set-up.
#[derive(Debug)]
pub struct Refusal(pub String);

/// What stands in the way, in one crate.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    ProceduralMacro {
        name: Option<&'static str>,
        from: String,
    },
    /// Its build script links a native library, or asks what system this is.
    BuildScript,
    /// It calls this macro for something that only this machine has.
    Environment(&'static str),
    /// It uses this module of the standard library, and the judge runs on Windows.
    UnixOnly(String),
    /// It needs this dependency on some systems only.
    SystemDependency(String),
    /// A macro tests a feature in a way that we cannot settle.
    Feature,
    /// What this macro makes can be written neither as a call nor as plain items.
    Macro(&'static str),
    ChangedMeaning {
        from: Edition,
        to: Edition,
        place: String,
        change: String,
    },
    DoesNotCompile {
        edition: Edition,
        errors: String,
    },
}

impl Refusal {
    /// Names the crate `id`, and the author's own dependency that brings it in.
    pub(super) fn new(crates: &[Crate], id: CrateId, reason: Reason) -> Self {
        let (title, direct) = (crates[id].title(), direct_dependency(crates, id));
        Self(match id {
            AUTHOR => format!("it {reason}"),
            _ if direct == id => format!("{title} {reason}"),
            _ => format!("{} uses {title}, which {reason}", crates[direct].title()),
        })
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Reason::ProceduralMacro { name, from } => {
                let name = name.map(|name| format!("`{name}` ")).unwrap_or_default();
                write!(
                    f,
                    "needs the procedural macro {name}from {from}, which a judge could not run"
                )
            }
            Reason::BuildScript => {
                write!(f, "needs its build script, whose result depends on this machine's system")
            }
            Reason::Environment(name) => {
                write!(f, "calls `{name}!` for something that a judge would not have")
            }
            Reason::UnixOnly(path) => write!(f, "uses `{path}`, and the judge runs on Windows"),
            Reason::SystemDependency(name) => {
                write!(
                    f,
                    "needs {name} on some systems only, and the judge's is not this machine's"
                )
            }
            Reason::Feature => {
                write!(f, "tests a feature through a macro, which a single file cannot do")
            }
            Reason::Macro(name) => {
                write!(f, "calls `{name}!` in a way that a single file cannot keep")
            }
            Reason::ChangedMeaning { from, to, place, change } => write!(
                f,
                "means something else in edition {to} than in its own {from}: {change}\n  {place}"
            ),
            Reason::DoesNotCompile { edition, errors } => {
                write!(f, "does not compile as one file of edition {edition}:{errors}")
            }
        }
    }
}

impl std::error::Error for Refusal {}
