//! What each online judge provides and accepts.

use crate::size::Size;
use clap::ValueEnum;
use serde::Deserialize;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum)]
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

/// A release of Rust, as the 85 of 1.85.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct RustVersion(pub u32);

/// How an output is compared with the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    Lines,
    Tokens,
    Exact,
    Unordered,
    UnorderedDeep,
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
    /// Problem pages are on one of these hosts or below it.
    pub hosts: &'static [&'static str],
    /// What the names of its problems' crates start with.
    pub prefix: &'static str,
    pub takes: Takes,
    pub rust: RustVersion,
    /// If not, `rust` is a cautious guess.
    pub rust_is_known: bool,
    /// Oldest first.
    pub editions: &'static [Edition],
    pub opt_level: u8,
    /// The names that it passes to `--cfg`.
    pub cfgs: &'static [&'static str],
    /// Each crate with the leading numbers of its version: `itertools 0.14, regex 1`.
    crates: &'static str,
    pub is_windows: bool,
    /// Its rules forbid code that is hard to read.
    pub wants_readable: bool,
    pub source_limit: Option<Size>,
    /// `None` where only the memory limit is known to bound it.
    pub stack: Option<Size>,
    pub compare: Compare,
    /// It takes `yes` and `no` in any letter case.
    pub any_case_yes_no: bool,
}

/// What is assumed of a puzzle that names no site, and wherever a site says nothing.
pub const ANY_SITE: Facts = Facts {
    title: "any judge",
    hosts: &[],
    prefix: "",
    takes: Takes::Program,
    rust: RustVersion(85),
    rust_is_known: false,
    editions: &[Edition::E2021, Edition::E2024],
    opt_level: 3,
    cfgs: &[],
    crates: "",
    is_windows: false,
    wants_readable: false,
    source_limit: None,
    stack: None,
    compare: Compare::Lines,
    any_case_yes_no: false,
};

const ATCODER_CRATES: &str = "ac-library-rs 0.2, alga 0.9, amplify 4, amplify_derive 4, \
    amplify_num 0.5, argio 0.2, ascii 1, az 1, bitset-fixed 0.1, bitvec 1, bstr 1, \
    btreemultimap 0.1, counter 0.7, easy-ext 1, either 1, fixedbitset 0.5, getrandom 0.3, \
    glidesort 0.1, hashbag 0.1, im-rc 15, indexing 0.4, indexmap 2, itertools 0.14, \
    itertools-num 0.1, lazy_static 1, libm 0.2, maplit 1, memoise 0.3, multimap 0.10, \
    multiversion 0.8, nalgebra 0.34, ndarray 0.16, num 0.4, num-bigint 0.4, num-complex 0.4, \
    num-derive 0.4, num-integer 0.1, num-iter 0.1, num-rational 0.4, num-traits 0.2, \
    omniswap 0.1, once_cell 1, ordered-float 5, pathfinding 4, permutohedron 0.2, petgraph 0.8, \
    primal 0.3, proconio 0.5, rand 0.9, rand_chacha 0.9, rand_core 0.9, rand_distr 0.5, \
    rand_hc 0.4, rand_pcg 0.9, rand_xorshift 0.4, rand_xoshiro 0.7, recur-fn 2, regex 1, rpds 1, \
    rustc-hash 2, smallvec 1, static_assertions 1, statrs 0.18, superslice 1, tap 1, \
    text_io 0.1, thiserror 2, varisat 0.2";

impl Site {
    pub const fn facts(self) -> Facts {
        match self {
            Self::Baekjoon => Facts {
                title: "Baekjoon",
                hosts: &["acmicpc.net", "boj.kr"],
                prefix: "boj",
                rust: RustVersion(73),
                editions: &[Edition::E2021],
                source_limit: Some(Size::kb(512)),
                ..ANY_SITE
            },
            Self::Leetcode => Facts {
                title: "LeetCode",
                hosts: &["leetcode.com", "leetcode.cn"],
                prefix: "leetcode",
                takes: Takes::ImplSolution,
                rust: RustVersion(88),
                rust_is_known: true,
                editions: &[Edition::E2024],
                opt_level: 2,
                crates: "itertools 0.14, rand 0.8, regex 1",
                ..ANY_SITE
            },
            Self::Atcoder => Facts {
                title: "AtCoder",
                hosts: &["atcoder.jp"],
                rust: RustVersion(89),
                rust_is_known: true,
                editions: &[Edition::E2024],
                cfgs: &["atcoder"],
                crates: ATCODER_CRATES,
                source_limit: Some(Size::kb(512)),
                compare: Compare::Tokens,
                ..ANY_SITE
            },
            Self::Codeforces => Facts {
                title: "Codeforces",
                hosts: &["codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"],
                prefix: "cf",
                rust: RustVersion(89),
                rust_is_known: true,
                cfgs: &["ONLINE_JUDGE"],
                is_windows: true,
                wants_readable: true,
                source_limit: Some(Size::kb(64)),
                stack: Some(Size::mb(256)),
                compare: Compare::Tokens,
                any_case_yes_no: true,
                ..ANY_SITE
            },
            Self::LibraryChecker => Facts {
                title: "Library Checker",
                hosts: &["judge.yosupo.jp"],
                prefix: "yosupo",
                rust: RustVersion(94),
                rust_is_known: true,
                editions: &[Edition::E2024],
                source_limit: Some(Size::mb(1)),
                compare: Compare::Tokens,
                ..ANY_SITE
            },
            Self::Programmers => Facts {
                title: "Programmers",
                hosts: &["programmers.co.kr"],
                prefix: "programmers",
                takes: Takes::NoRust,
                ..ANY_SITE
            },
        }
    }

    /// The site that a problem's address is on.
    pub fn of_url(url: &str) -> Option<Self> {
        let host = url.split_once("://")?.1.split(['/', ':', '?', '#']).next()?;
        let host = format!(".{}", host.to_lowercase());
        let is_below = |own: &&str| host.ends_with(&format!(".{own}"));
        Self::value_variants().iter().copied().find(|site| site.facts().hosts.iter().any(is_below))
    }

    /// As in the settings: `library-checker`.
    pub fn key(self) -> String {
        self.to_possible_value().expect("no site is hidden").get_name().to_owned()
    }
}

impl Facts {
    /// Each crate that the site has, with the leading numbers of its version.
    pub fn crates(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.crates.split(", ").filter_map(|entry| entry.split_once(' '))
    }
}

impl TryFrom<String> for RustVersion {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let minor = text.strip_prefix("1.").and_then(|rest| rest.split('.').next()?.parse().ok());
        minor.map(Self).ok_or(format!("expected a version such as \"1.79\", found {text:?}"))
    }
}

impl fmt::Display for RustVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", *self as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_known_by_any_of_its_hosts() {
        for (url, site) in [
            ("https://www.acmicpc.net/problem/1", Some(Site::Baekjoon)),
            ("http://boj.kr/1", Some(Site::Baekjoon)),
            ("https://LeetCode.cn:443/problems/x", Some(Site::Leetcode)),
            ("https://m1.codeforces.ml?x", Some(Site::Codeforces)),
            ("https://notatcoder.jp/atcoder.jp", None),
            ("atcoder.jp", None),
        ] {
            assert_eq!(Site::of_url(url), site, "{url}");
        }
    }
}
