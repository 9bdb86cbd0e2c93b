//! What a problem's address tells: which problem it is, and a name for it.

use crate::site::Site;
use anyhow::{Result, ensure};

const MOST_NAME_BYTES: usize = 40;
/// Parts of a path that tell no two problems apart.
const FILLER: &str = "challenges contest contests description gym problem problema probleme \
    problems problemset statement task tasks";
/// Parts of a host's name that many sites share.
const SHARED_DOMAINS: [&str; 8] = ["ac", "co", "com", "edu", "github", "gov", "net", "org"];

pub struct Url<'a> {
    site: Option<Site>,
    /// With its port.
    host: String,
    path: &'a str,
    query: &'a str,
    fragment: &'a str,
}

impl<'a> Url<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let rest =
            text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or_default();
        ensure!(
            !rest.is_empty(),
            "expected an address that starts with https:// or http://, found {text:.100}"
        );
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let host = host.to_lowercase().trim_start_matches("www.").to_owned();
        Ok(Self { site: Site::of_url(text), host, path, query, fragment })
    }

    /// One address serves Codeforces' page with all of a contest's problems. This gives the
    /// problem's own, from the letter that its title starts with.
    pub fn within_problem_set(&self, title: &str) -> Option<String> {
        let contest = self.path.trim_end_matches('/').strip_suffix("/problems")?;
        let letter = title.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
        (self.site == Some(Site::Codeforces) && !letter.is_empty())
            .then(|| format!("https://{}/{contest}/problem/{letter}", self.host))
    }

    /// The same for all the addresses of one problem, and different for different problems.
    pub fn identity(&self) -> String {
        let mut parts: Vec<&str> = segments(self.path).collect();
        let Some(site) = self.site else {
            let is_language =
                |pair: &&str| pair.starts_with("lang=") || pair.starts_with("locale=");
            parts.extend(
                self.query.split('&').filter(|pair| !pair.is_empty() && !is_language(pair)),
            );
            parts.extend(segments(self.fragment));
            return format!("{}/{}", self.host, parts.join("/"));
        };
        if site == Site::Atcoder {
            // A task's own name has its contest in it.
            parts.drain(..parts.len().saturating_sub(1));
        }
        parts.extend(self.fragment.strip_prefix("title="));
        parts.insert(0, site.facts().prefix);
        parts.retain(|part| !part.is_empty());
        parts.join("_").to_lowercase()
    }

    /// For a crate. Different problems may get the same one.
    pub fn name(&self) -> String {
        let full = match self.site {
            Some(_) => self.identity(),
            None => format!("{}_{}", self.domain(), self.last_ids().join("_")),
        };
        let mut name = words(&full).join("_").to_ascii_lowercase();
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            name.insert(0, 'p');
        }
        name.truncate(MOST_NAME_BYTES);
        name.trim_end_matches('_').to_owned()
    }

    /// The `timus` of `acm.timus.ru`.
    fn domain(&self) -> &str {
        let host = self.host.split(':').next().unwrap_or_default();
        let mut labels = host.rsplit('.').skip(1);
        labels.find(|label| !SHARED_DOMAINS.contains(label)).unwrap_or(host)
    }

    /// The problem's id, after its contest's if it is only a letter or a small number.
    fn last_ids(&self) -> Vec<&str> {
        let is_script =
            |part: &&str| [".php", ".aspx", ".jsp"].iter().any(|end| part.ends_with(end));
        let id_in_query = |pair: &'a str| {
            let (key, value) = pair.split_once('=').unwrap_or(("id", pair));
            let key = key.to_lowercase();
            let is_id = key.ends_with("id") || value.parse::<u64>().is_ok() || is_filler(&key);
            is_id.then_some(value)
        };
        let mut ids: Vec<&str> = segments(self.path).filter(|part| !is_script(part)).collect();
        ids.extend(self.query.split('&').filter_map(id_in_query));
        ids.extend(segments(self.fragment).filter(|part| !part.contains('=')));
        ids.retain(|id| !words(id).is_empty());
        let count = if ids.last().is_some_and(|last| last.len() <= 2) { 2 } else { 1 };
        ids.drain(..ids.len().saturating_sub(count));
        ids.into_iter().map(|id| id.trim_end_matches(".html")).collect()
    }
}

fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|part| !part.is_empty() && !is_filler(part))
}

fn is_filler(word: &str) -> bool {
    FILLER.split(' ').any(|filler| filler == word)
}

/// The runs of ASCII letters and digits, without escapes such as `%E6`.
fn words(text: &str) -> Vec<&str> {
    let mut pieces = text.split('%');
    let first = pieces.next();
    let pieces = first.into_iter().chain(pieces.map(|piece| piece.get(2..).unwrap_or_default()));
    let words = pieces.flat_map(|piece| piece.split(|c: char| !c.is_ascii_alphanumeric()));
    words.filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(text: &str) -> Url<'_> {
        Url::parse(text).unwrap()
    }

    #[test]
    fn names_are_short() {
        for (address, name) in [
            ("https://www.acmicpc.net/problem/1000", "boj_1000"),
            ("http://boj.kr/1000", "boj_1000"),
            ("https://atcoder.jp/contests/abc346/tasks/abc346_c?lang=en", "abc346_c"),
            ("https://m1.codeforces.ml:8080/contest/954/problem/G", "cf_954_g"),
            ("http://usaco.org/index.php?page=viewproblem2&cpid=840", "usaco_840"),
            ("https://cses.fi/problemset/task/1068/", "cses_1068"),
            ("https://open.kattis.com/contests/x1/problems/hello", "kattis_hello"),
            ("https://vjudge.net/contest/7#problem/A", "vjudge_7_a"),
            ("https://acm.timus.ru/problem.aspx?space=340&num=1", "timus_340_1"),
            ("http://oj.woj.ac.cn:8088/show.php?pid=5002", "woj_5002"),
            ("https://1.example/%E6%97%85/문제", "p1"),
        ] {
            assert_eq!(url(address).name(), name);
        }
    }

    #[test]
    fn identities_tell_problems_apart_and_not_addresses() {
        for (one, other, is_same) in [
            (
                "https://codeforces.com/contest/9/problem/G",
                "http://codeforc.es/problemset/problem/9/g",
                true,
            ),
            (
                "https://codeforces.com/contest/9/problem/P",
                "https://codeforces.com/contest/9/problem/Q",
                false,
            ),
            ("https://www.x.org/show?id=1&lang=ja", "http://x.org/show?id=1", true),
            ("https://x.org/show?id=1", "https://x.org/show?id=2", false),
            ("https://x.org:1/a", "https://x.org:2/a", false),
            ("https://x.org/7#problem/A", "https://x.org/7#problem/a", false),
        ] {
            assert_eq!(url(one).identity() == url(other).identity(), is_same, "{one}");
        }
    }

    #[test]
    fn a_problem_of_a_whole_set_gets_its_own_address() {
        let own = url("https://codeforces.com/contest/1/problems?locale=en")
            .within_problem_set("B2. Sum");
        assert_eq!(url(&own.unwrap()).name(), "cf_1_b2");
        assert_eq!(
            url("https://codeforces.com/contest/1/problem/A").within_problem_set("A. Sum"),
            None
        );
    }
}
