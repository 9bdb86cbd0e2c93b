//! What is in scope without a path: a `macro_rules!` by the order of the text, and a trait's methods.

use super::resolve::Visits;
use super::{Kind, Meaning, Namespace, NodeId, Target, Tree};

impl Tree<'_> {
    /// The `macro_rules!` of this name that the text before `user` has defined: the latest, and
    /// those that it hides only under a `cfg`.
    pub(super) fn macros_in_scope(&self, user: NodeId, name: &str) -> Vec<NodeId> {
        let Some(all) = self.macros.get(name) else { return Vec::new() };
        // Siblings are numbered in the order of their text.
        let place = |id: NodeId| {
            Vec::from_iter(self.lineage(id)).into_iter().rev().collect::<Vec<NodeId>>()
        };
        let here = place(user);
        let passes_on = |&id: &NodeId| {
            let is_marked = |id: NodeId| {
                self[id].item.attribute("macro_use").is_some()
                    || self[id].inner_attributes().any(|one| one.name() == "macro_use")
            };
            self[id].expansion().is_some() || self[id].parent.is_some() && is_marked(id)
        };
        let reaches = |&id: &NodeId| {
            self.lineage(id)
                .skip(1)
                .find(|id| !passes_on(id))
                .is_some_and(|scope| here.contains(&scope))
        };
        let mut found: Vec<Vec<NodeId>> =
            all.iter().copied().filter(reaches).map(place).filter(|there| *there < here).collect();
        found.sort();
        let found: Vec<NodeId> = found.iter().filter_map(|there| there.last().copied()).collect();
        let is_sure = |&id: &NodeId| {
            self.lineage(id)
                .take_while(|id| !here.contains(id))
                .all(|id| self[id].conditions().next().is_none())
        };
        found[found.iter().rposition(is_sure).unwrap_or(0)..].to_vec()
    }

    /// The traits that are in scope in a module, and the imports from outside that may be traits.
    pub fn traits_in_scope(&mut self, module: NodeId) -> Vec<Meaning> {
        let (mut found, mut pending) = (Vec::new(), vec![Meaning::of(Target::Node(module))]);
        let mut seen = Visits::default();
        while let Some(Meaning { target, route, .. }) = pending.pop() {
            let Target::Node(module) = target else { continue };
            for id in self.items(module) {
                let meanings = match self[id].kind {
                    _ if !self.is_visible(id, &route) => continue,
                    Kind::Trait | Kind::Call => vec![Meaning::of(Target::Node(id))],
                    Kind::Import(_) if self.is_new(id, &route, &mut seen) => {
                        self.imported(id, Namespace::Type)
                    }
                    _ => continue,
                };

                for meaning in meanings.into_iter().map(|meaning| meaning.via(&route)) {
                    match meaning.target {
                        Target::Node(to)
                            if self[to].kind == Kind::Module && self[id].name() == "*" =>
                        {
                            pending.push(meaning)
                        }
                        Target::Node(to) if matches!(self[to].kind, Kind::Trait | Kind::Call) => {
                            found.push(meaning)
                        }
                        Target::Outside
                            if meaning.route.last().is_some_and(|&id| self.may_bring_trait(id)) =>
                        {
                            found.push(meaning)
                        }
                        _ => {}
                    }
                }
            }
        }
        found
    }

    /// The standard modules named here have no traits.
    fn may_bring_trait(&self, id: NodeId) -> bool {
        self[id].import().is_some_and(|import| {
            let mut path = import
                .path
                .iter()
                .map(|name| name.trim_start_matches(':'))
                .filter(|name| !name.is_empty());
            let has_no_traits = matches!(path.next(), Some("alloc" | "core" | "std"))
                && matches!(
                    path.next(),
                    Some(
                        "boxed"
                            | "cell"
                            | "collections"
                            | "fs"
                            | "mem"
                            | "num"
                            | "rc"
                            | "sync"
                            | "time"
                            | "vec"
                    )
                );
            !has_no_traits && !import.target().starts_with(char::is_lowercase)
        })
    }
}
