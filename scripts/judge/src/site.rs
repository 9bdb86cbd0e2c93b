//! What each online judge provides and accepts.

use crate::size::Size;
use serde::Deserialize;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Site {
    Baekjoon,
    Leetcode,
    Atcoder,
    Codeforces,
    LibraryChecker,
    Programmers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum Edition {
    #[serde(rename = "2015")]
    E2015 = 2015,
    #[serde(rename = "2018")]
    E2018 = 2018,
    #[serde(rename = "2021")]
    E2021 = 2021,
    #[serde(rename = "2024")]
    E2024 = 2024,
}

/// What a site wants pasted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Program,
    ImplSolution,
    NoRust,
}

pub struct Facts {
    pub title: &'static str,
    /// Problem pages are on this host or below it.
    pub host: &'static str,
    /// What the names of its problems' crates start with.
    pub prefix: &'static str,
    pub takes: Takes,
    /// The oldest compiler that the site may have, as the 85 of 1.85.
    pub rustc_minor: u32,
    /// Oldest first.
    pub editions: &'static [Edition],
    pub rustc_flags: &'static [&'static str],
    /// Each crate with the leading numbers of its version.
    pub crates: &'static [(&'static str, &'static str)],
    pub is_windows: bool,
    pub source_limit: Option<Size>,
    /// `None` where only the memory limit is known to bound it.
    pub stack: Option<Size>,
}

/// What is assumed of a puzzle that names no site, and wherever a site says nothing.
pub const ANY_SITE: Facts = Facts {
    title: "any judge",
    host: "",
    prefix: "",
    takes: Takes::Program,
    rustc_minor: 85,
    editions: &[Edition::E2021, Edition::E2024],
    rustc_flags: &["-O"],
    crates: &[],
    is_windows: false,
    source_limit: None,
    stack: None,
};

impl Site {
    pub const fn facts(self) -> Facts {
        match self {
            Self::Baekjoon => Facts {
                title: "Baekjoon",
                host: "acmicpc.net",
                prefix: "boj",
                source_limit: Some(Size::kb(512)),
                ..ANY_SITE
            },
            Self::Leetcode => Facts {
                title: "LeetCode",
                host: "leetcode.com",
                prefix: "leetcode",
                takes: Takes::ImplSolution,
                rustc_minor: 88,
                editions: &[Edition::E2024],
                rustc_flags: &["-Copt-level=2"],
                crates: &[("itertools", "0.14"), ("rand", "0.8"), ("regex", "1")],
                ..ANY_SITE
            },
            Self::Atcoder => Facts {
                title: "AtCoder",
                host: "atcoder.jp",
                rustc_minor: 89,
                editions: &[Edition::E2024],
                crates: &[("itertools", "0.14"), ("proconio", "0.5")],
                source_limit: Some(Size::kb(512)),
                ..ANY_SITE
            },
            Self::Codeforces => Facts {
                title: "Codeforces",
                host: "codeforces.com",
                prefix: "cf",
                rustc_minor: 89,
                rustc_flags: &["-O", "--cfg", "ONLINE_JUDGE"],
                is_windows: true,
                source_limit: Some(Size::kb(64)),
                stack: Some(Size::mb(256)),
                ..ANY_SITE
            },
            Self::LibraryChecker => Facts {
                title: "Library Checker",
                host: "judge.yosupo.jp",
                prefix: "yosupo",
                rustc_minor: 94,
                editions: &[Edition::E2024],
                rustc_flags: &["-Copt-level=3"],
                source_limit: Some(Size::mb(1)),
                ..ANY_SITE
            },
            Self::Programmers => Facts {
                title: "Programmers",
                host: "programmers.co.kr",
                prefix: "programmers",
                takes: Takes::NoRust,
                ..ANY_SITE
            },
        }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", *self as u16)
    }
}
