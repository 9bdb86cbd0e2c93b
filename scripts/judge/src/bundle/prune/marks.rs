//! Has the compiler tell who uses each function, constant and `impl`.
//!
//! Only a type checker can tell which `len` a call means, or which `impl` a bound needs. So in a trial
//! each such node gets a numbered *mark*, which makes the compiler report every use of it.
//!
//! - A function or a constant is marked `#[deprecated]`, and each use is a warning.
//! - An `impl` gets a bound that fails on lifetimes alone. Lifetimes have no say in which `impl` or
//!   method is chosen, so all is resolved as without the mark, and then each use is an error.
//!
//! A constant with an error has no value, and the compiler skips all code whose types need that. So an
//! `impl` that a constant uses loses its mark, and the trial is made again.

use crate::bundle::syntax::{Tokens, behind, has_word};
use crate::bundle::tree::{Kind, Map, NodeId, NodeSet, Set, Tree};
use crate::cargo::Diagnostic;

/// What a mark's number follows, in the text and in the compiler's messages.
const PREFIX: &str = "__Mark";
/// The traits whose `impl` matters even where nothing uses it. The compiler or the standard library
/// looks for them unasked.
const ALWAYS_ACTIVE: [&str; 8] =
    ["Copy", "Drop", "FusedIterator", "RefUnwindSafe", "Send", "Sync", "Unpin", "UnwindSafe"];

#[derive(Default)]
pub enum Marking {
    #[default]
    None,
    /// Functions and constants. The text still compiles.
    Values,
    /// Also the `impl`s, except for these.
    ValuesAndImpls(NodeSet),
}

/// The marks of one trial.
#[derive(Default)]
pub struct Marks {
    marking: Marking,
    /// By their numbers.
    nodes: Vec<NodeId>,
    /// The numbers of the `impl`s among them.
    impls: Vec<usize>,
}

/// What a trial has found.
#[derive(Default)]
pub struct Uses {
    /// The nodes of which it has found all uses.
    pub marked: NodeSet,
    /// For each node, those of them that it uses.
    pub by_user: Map<NodeId, Vec<NodeId>>,
    /// The nodes whose own uses it may have missed, even with no `cfg` in them.
    pub unchecked: NodeSet,
    /// For each node, the names that have a report wherever they follow a `.` or a `::` in it.
    pub own_members: Map<NodeId, Set<&'static str>>,
}

impl Uses {
    /// With what a trial of the same code under other flags has found.
    pub fn join(mut self, other: Self) -> Self {
        let only_ours: Vec<NodeId> =
            self.marked.iter().filter(|&id| !other.marked.has(id)).collect();
        self.marked.remove(only_ours);
        self.unchecked.extend(other.unchecked.iter());
        for (user, names) in &mut self.own_members {
            names.retain(|name| other.own_members.get(user).is_some_and(|own| own.contains(name)));
        }
        for (user, used) in other.by_user {
            self.by_user.entry(user).or_default().extend(used);
        }
        self
    }
}

impl Marks {
    pub fn new(marking: Marking) -> Self {
        Self { marking, ..Self::default() }
    }

    /// The text to put before the head of a node, and after it.
    pub fn around(&mut self, tree: &Tree, id: NodeId) -> (String, String) {
        let (node, number) = (&tree[id], self.nodes.len());
        // Under a `cfg`, it may have users that the compiler does not see here.
        if matches!(self.marking, Marking::None) || node.may_be_hidden {
            Default::default()
        } else if is_value(tree, id) {
            self.nodes.push(id);
            (format!("#[deprecated = \"{PREFIX}{number}\"]"), String::new())
        } else if let Marking::ValuesAndImpls(excepted) = &self.marking
            && !excepted.has(id)
            && is_passive_impl(tree, id)
        {
            self.nodes.push(id);
            self.impls.push(number);
            let start = bound_start(node.migrated_head());
            (String::new(), format!("{start} {}", bound(number)))
        } else {
            Default::default()
        }
    }

    /// The traits that the marks of `impl`s name, and one more whose use has to be reported: an
    /// old compiler stops at the first errors, before it has looked into functions.
    pub fn definitions(&self) -> String {
        if self.impls.is_empty() {
            return String::new();
        }
        let last = self.nodes.len();
        let define = |number: &usize| {
            format!(
                "trait {PREFIX}{number} {{}} impl<'a: 'static, T> {PREFIX}{number} for &'a T {{}}\n"
            )
        };
        let traits: String = self.impls.iter().chain([&last]).map(define).collect();
        let user =
            format!("fn __bounded() where {} {{}} fn __user() {{ __bounded() }}", bound(last));
        format!("{traits}const __ZERO: usize = 0; {user}")
    }

    /// `None` if the compiler has reported other errors, or not all uses. `users` gives the nodes that
    /// a message points to.
    pub fn uses(
        &self,
        diagnostics: &[Diagnostic],
        users: impl Fn(&Diagnostic) -> Vec<NodeId>,
    ) -> Option<Uses> {
        let (mut uses, mut is_complete) = (Uses::default(), self.impls.is_empty());
        for diagnostic in diagnostics {
            match number(diagnostic).map(|number| self.nodes.get(number)) {
                Some(Some(&used)) => {
                    for user in users(diagnostic) {
                        uses.by_user.entry(user).or_default().push(used);
                    }
                }
                Some(None) => is_complete = true,
                None if diagnostic.is_error() && !self.may_cause(diagnostic) => return None,
                None => {}
            }
        }
        uses.marked.extend(self.nodes.iter().copied());
        is_complete.then_some(uses)
    }

    pub fn used_value(&self, diagnostic: &Diagnostic) -> bool {
        number(diagnostic).is_some() && !diagnostic.is_error()
    }

    /// The `impl` whose use it reports.
    pub fn used_impl(&self, diagnostic: &Diagnostic) -> Option<NodeId> {
        self.nodes.get(number(diagnostic).filter(|_| diagnostic.is_error())?).copied()
    }

    /// Where a type depends on an `impl`, as `Cow<T>` does, its mark also sets off errors about
    /// lifetimes that do not name it. The one that does stands where the type is first used.
    fn may_cause(&self, error: &Diagnostic) -> bool {
        !self.impls.is_empty() && matches!(error.code(), "" | "E0204" | "E0477" | "E0478")
    }
}

fn is_value(tree: &Tree, id: NodeId) -> bool {
    let node = &tree[id];
    // A call of a trait's method is a use of its declaration, whichever `impl` has it.
    matches!(node.item.keyword, "const" | "fn" | "static")
        && node.name() != "_"
        && tree[tree.owner(id)].kind != Kind::TraitImpl
        && !has_word(node.item.prefix(), &["deprecated"])
}

/// Whether it is a trait's `impl` that has no effect unless it is used.
fn is_passive_impl(tree: &Tree, id: NodeId) -> bool {
    tree[id].kind == Kind::TraitImpl && !has_word(tree[id].item.sides()[0], &ALWAYS_ACTIVE)
}

/// A line without the marks of its functions and constants.
pub fn erased(line: &str) -> String {
    let start = format!("#[deprecated = \"{PREFIX}");
    let mut parts = line.split(&start);
    let first = parts.next();
    first.into_iter().chain(parts.filter_map(|part| Some(part.split_once(']')?.1))).collect()
}

/// Without the constant in it, the compiler would find at once that it can never hold, and would
/// refuse to work out the lengths of the arrays in that `impl`.
fn bound(number: usize) -> String {
    format!("for<'__any> &'__any [u8; crate::__ZERO]: crate::{PREFIX}{number}")
}

/// What joins one more bound to the `header` of an `impl`.
fn bound_start(header: Tokens) -> &'static str {
    match behind(header, 1) {
        "," | "where" => "",
        _ if header.iter().any(|token| token.text == "where") => ",",
        _ => " where",
    }
}

/// Of the mark whose use it reports. An error with a code is of another kind.
fn number(diagnostic: &Diagnostic) -> Option<usize> {
    let start = memchr::memmem::find(diagnostic.message.as_bytes(), PREFIX.as_bytes())?;
    let rest = &diagnostic.message[start + PREFIX.len()..];
    let number = rest[..rest.bytes().take_while(u8::is_ascii_digit).count()].parse().ok();
    number.filter(|_| matches!(diagnostic.code(), "" | "deprecated"))
}
