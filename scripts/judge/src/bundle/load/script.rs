//! Tells which results of a build script may be different on the judge's system.

use crate::bundle::syntax::{Item, TokenKind, Tokens, visit};

/// What a script would mention to tell one judge's system from another's, or from this machine's.
const SYSTEMS: &str = "CARGO_CFG_UNIX CARGO_CFG_WINDOWS apple darwin linux macos msvc unix windows";
/// What it would mention to ask about the machine at all. A published script often does, but only to
/// make room for machines that no judge has.
const QUESTIONS: &str = "ARCH CARGO_CFG_TARGET_ARCH CARGO_CFG_TARGET_ENV CARGO_CFG_TARGET_FAMILY \
    CARGO_CFG_TARGET_FEATURE CARGO_CFG_TARGET_OS CARGO_CFG_TARGET_POINTER_WIDTH CARGO_CFG_TARGET_VENDOR \
    FAMILY HOST OS TARGET is_x86_feature_detected target_arch target_env target_family target_feature \
    target_os target_pointer_width target_vendor";

/// The string literals in the parts of a script that look at the system. `None` if no part does.
#[derive(Default)]
pub struct SystemUse(Option<Vec<&'static str>>);

impl SystemUse {
    /// A published script often does many things, so there each function counts by itself.
    pub fn of(script: Tokens, is_published: bool) -> Self {
        let mut parts: Vec<Tokens> = Vec::new();
        if is_published {
            Item::each(script, "fn", &mut |function| parts.push(function.tokens));
        } else {
            parts.push(script);
        }
        let mut literals: Option<Vec<&str>> = None;
        for part in parts {
            let (mut own, mut looks) = (Vec::new(), false);
            visit(part, &mut |before, rest| {
                let word = rest[0].text.trim_matches('"');
                let is_method =
                    before.last().is_some_and(|dot| dot.text == ".") && word == "windows";
                let is_among =
                    |words: &str| words.split(' ').any(|one| one == word.trim_matches('-'));
                looks |= is_among(SYSTEMS) && !is_method || !is_published && is_among(QUESTIONS);
                own.extend((rest[0].kind == TokenKind::Literal).then_some(word));
            });
            if looks {
                literals.get_or_insert_default().extend(own);
            }
        }
        Self(literals)
    }

    pub fn is_any(&self) -> bool {
        self.0.is_some()
    }

    /// Whether the system may decide the `cfg` or the variable of this name.
    pub fn decides(&self, name: &str) -> bool {
        self.0.iter().flatten().any(|text| {
            text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .any(|word| word == name)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::lex;

    #[test]
    fn a_result_depends_on_the_system_where_the_script_looks_at_it() {
        let script = r#"fn a() { println!("cargo:rustc-cfg=fast"); x.windows(2); }
            fn b() { if cfg!(unix) { println!("cargo:rustc-cfg=mmap") } }"#;
        let published = SystemUse::of(lex(script).unwrap(), true);
        assert!(published.decides("mmap") && !published.decides("fast"));
        assert!(SystemUse::of(lex(script).unwrap(), false).decides("fast"));
        assert!(!SystemUse::of(lex(script.lines().next().unwrap()).unwrap(), false).is_any());
    }
}
