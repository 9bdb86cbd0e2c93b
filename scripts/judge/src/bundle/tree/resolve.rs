//! Finds what a path means, by the language's rules for modules, imports and globs.
//!
//! There may be several answers, since we leave some `cfg`s open and do not read the standard
//! library. Variables and generics are not known here: one may be taken for an item of its name.

use super::{Kind, Map, NodeId, ROOT, Tree};
use crate::bundle::load::graph::{AUTHOR, CrateId, Role};
use crate::bundle::syntax::has_word;

/// Under open `cfg`s, globs may lead to one place in very many ways.
const MOST_ROUTES: usize = 4;

/// How often each import has been followed.
pub(super) type Visits = Map<NodeId, usize>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    /// Also modules and traits.
    Type,
    Value,
    Macro,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Node(NodeId),
    /// Something in the standard library, or in a crate that the judge has.
    Outside,
    /// A crate of procedural macros, or with a name one of those.
    Procedural(CrateId, Option<&'static str>),
}

#[derive(Clone)]
pub struct Meaning {
    pub target: Target,
    /// The imports that lead there.
    pub route: Vec<NodeId>,
    /// How many segments go on past the target, as `new` does in `Grid::new`.
    pub rest: usize,
}

/// What imports, and the names in each module, have been found to mean.
#[derive(Default)]
pub(super) struct Answers {
    known: Map<(NodeId, Namespace), Vec<Meaning>>,
    names: Map<(NodeId, &'static str, Namespace), Vec<Meaning>>,
    /// Answers that may lack something, since they needed an open import. They last while one is.
    provisional: Map<(NodeId, Namespace), Vec<Meaning>>,
    /// The imports that are being resolved. One that needs itself gets no answer from itself.
    open: Vec<(NodeId, Namespace)>,
    /// The lowest index in `open` that the answer at hand has needed.
    lowest_needed: usize,
    is_changing: bool,
}

impl Namespace {
    pub const ALL: [Self; 3] = [Self::Type, Self::Value, Self::Macro];
}

impl Answers {
    /// Sets the answers aside while a crate is added, whose own are not final until it is whole.
    pub fn begin_change(&mut self) -> Self {
        std::mem::replace(self, Self { is_changing: true, ..Self::default() })
    }
}

impl Meaning {
    pub(super) fn of(target: Target) -> Self {
        Self { target, route: Vec::new(), rest: 0 }
    }

    /// Its imports, and the node that they lead to.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        let target = if let Target::Node(id) = self.target { Some(id) } else { None };
        self.route.iter().copied().chain(target)
    }

    pub(super) fn via(mut self, route: &[NodeId]) -> Self {
        self.route.splice(..0, route.iter().copied());
        self
    }
}

impl Tree<'_> {
    /// What `path` means where the node `from` stands.
    pub fn resolve(
        &mut self,
        from: NodeId,
        path: &[&'static str],
        space: Namespace,
    ) -> Vec<Meaning> {
        let path = match path {
            // The name of a crate, which is never hidden.
            ["", name, rest @ ..] => {
                let start = Meaning::of(self.outside(name));
                return self.follow(vec![start], rest, space);
            }
            [] => return Vec::new(),
            _ => path,
        };
        let (first, module) = (path[0].trim_start_matches("r#"), self.module_of(from));
        let node = |id: NodeId| vec![Meaning::of(Target::Node(id))];
        let first_space = if path.len() == 1 { space } else { Namespace::Type };
        let start = match first {
            "self" | "super" | "crate" if first_space != Namespace::Type => Vec::new(),
            "self" => node(module),
            "super" => node(self.module_of(module)),
            "crate" => {
                node(if self[from].krate == AUTHOR { ROOT } else { self.library(self[from].krate) })
            }
            _ if first.contains("::") && first_space != Namespace::Type => Vec::new(),
            _ if first.starts_with("::") => vec![Meaning::of(self.outside(&first[2..]))],
            _ if first.contains("::") => self.inlined(first).map_or(Vec::new(), node),
            "std" | "core" if self.named(module, first).is_empty() => {
                vec![Meaning::of(Target::Outside)]
            }
            _ => {
                let in_scope = if first_space == Namespace::Macro {
                    self.macros_in_scope(from, first)
                } else {
                    Vec::new()
                };
                let is_sure = in_scope
                    .iter()
                    .any(|&id| !self[id].is_conditional || self[from].is_conditional);
                let mut found: Vec<Meaning> = in_scope.into_iter().flat_map(node).collect();
                if !is_sure {
                    found.extend(self.lookup(module, first, first_space));
                }
                if !is_sure && let Some(global) = self.prelude(from, first, first_space) {
                    // A lone name may be a macro's input, which needs the import of its crate.
                    found.retain(|_| path.len() == 1 && self[from].import().is_none());
                    found.extend(self.resolve(from, &global, first_space));
                }
                found
            }
        };
        self.follow(start, &path[1..], space)
    }

    /// What `name` means in a module.
    pub fn lookup(&mut self, module: NodeId, name: &'static str, space: Namespace) -> Vec<Meaning> {
        // While an import is being resolved, or a crate added, the answer may be another.
        let is_final = self.answers.open.is_empty() && !self.answers.is_changing;
        if let Some(known) = self.answers.names.get(&(module, name, space)).filter(|_| is_final) {
            return known.clone();
        }
        let mut found = Vec::new();
        self.search(module, name, space, &mut Vec::new(), &mut Visits::default(), &mut found);
        // Were a guess right too, the two would clash.
        let is_sure = |one: &Meaning| {
            !self.is_guess(one) && one.route.iter().all(|&id| !self[id].is_conditional)
        };
        if found.iter().any(|one| is_sure(one) && !self.is_opaque(one.target)) {
            found.retain(|one| !self.is_guess(one));
        }
        let found = merged(found);
        if is_final {
            self.answers.names.insert((module, name, space), found.clone());
        }
        found
    }

    /// Whether it comes through a glob from outside, which may have any name.
    pub fn is_guess(&self, meaning: &Meaning) -> bool {
        meaning.target == Target::Outside
            && meaning.route.last().is_some_and(|&id| self[id].name() == "*")
    }

    /// What an import means or, for a glob, what it takes its names from.
    pub fn imported(&mut self, id: NodeId, space: Namespace) -> Vec<Meaning> {
        let Some(path) = self[id].import().map(|import| import.source().to_vec()) else {
            return Vec::new();
        };
        if let Some(known) = self.answers.known.get(&(id, space)) {
            return known.clone();
        }
        if let Some(found) = self.answers.provisional.get(&(id, space)).cloned() {
            self.answers.lowest_needed = 0;
            return found;
        }
        let (depth, lowest) = (self.answers.open.len(), self.answers.lowest_needed);
        if let Some(index) = self.answers.open.iter().position(|&open| open == (id, space)) {
            self.answers.lowest_needed = lowest.min(index);
            return Vec::new();
        }
        self.answers.open.push((id, space));
        self.answers.lowest_needed = depth;
        let mut found = self.resolve(id, &path, space);
        let is_module_only = path.len() < self[id].import().map_or(0, |import| import.path.len());
        if is_module_only && space != Namespace::Type {
            found.clear();
        } else if found.is_empty() && space == Namespace::Type && self.is_from_prelude(id, path[0])
        {
            found.push(Meaning::of(Target::Outside));
        }
        // Only an enum has names in it to import, and those are not types.
        found.retain(|one| {
            one.rest == 0 || one.target == Target::Outside || space != Namespace::Macro
        });
        let found: Vec<Meaning> =
            found.into_iter().map(|one| Meaning { rest: 0, ..one.via(&[id]) }).collect();
        self.answers.open.pop();
        if self.answers.lowest_needed >= depth && !self.answers.is_changing {
            self.answers.known.insert((id, space), found.clone());
        } else {
            self.answers.provisional.insert((id, space), found.clone());
        }
        if depth == 0 {
            self.answers.provisional.clear();
        }
        self.answers.lowest_needed = self.answers.lowest_needed.min(lowest);
        found
    }

    /// Takes each meaning further along the rest of a path.
    fn follow(
        &mut self,
        mut found: Vec<Meaning>,
        path: &[&'static str],
        space: Namespace,
    ) -> Vec<Meaning> {
        for (at, name) in path.iter().map(|name| name.trim_start_matches("r#")).enumerate() {
            let space = if at + 1 == path.len() { space } else { Namespace::Type };
            for meaning in std::mem::take(&mut found) {
                let next = match meaning.target {
                    Target::Node(id) if self[id].kind == Kind::Module => match name {
                        "super" => vec![Meaning::of(Target::Node(self.module_of(id)))],
                        _ => self.lookup(id, name, space),
                    },
                    Target::Procedural(id, None) => {
                        Vec::from_iter(self.procedural(id, name, space))
                    }
                    target => vec![Meaning { rest: meaning.rest + 1, ..Meaning::of(target) }],
                };
                found.extend(next.into_iter().map(|next| next.via(&meaning.route)));
            }
            found = merged(found);
        }
        found
    }

    /// Adds the meanings of `name` in a module that the globs of `route` lead to.
    fn search(
        &mut self,
        module: NodeId,
        name: &'static str,
        space: Namespace,
        route: &mut Vec<NodeId>,
        seen: &mut Visits,
        found: &mut Vec<Meaning>,
    ) {
        let mut hides_globs = false;
        for id in self.named(module, name).to_vec() {
            let meanings = match self[id].kind {
                Kind::Import(_) => self.imported(id, space),
                _ => Vec::from_iter(self.is_in(id, space).then(|| Meaning::of(Target::Node(id)))),
            };
            let is_definite =
                |one: &Meaning| one.target != Target::Outside && !self.is_opaque(one.target);
            hides_globs |= !self.is_optional(id) && meanings.iter().any(is_definite);
            if self.is_visible(id, route) {
                found.extend(meanings.into_iter().map(|meaning| meaning.via(route)));
            }
        }
        if module == ROOT
            && space == Namespace::Type
            && !hides_globs
            && let Some(library) = self.inlined(name)
        {
            return found.push(Meaning::of(Target::Node(library)).via(route));
        }
        for glob in if hides_globs { Vec::new() } else { self.named(module, "*").to_vec() } {
            if !self.is_visible(glob, route) || !self.is_new(glob, route, seen) {
                continue;
            }
            for source in self.imported(glob, Namespace::Type) {
                // The glob comes last, as the one that has to be able to see what is found.
                let length = route.len();
                route.extend(source.route.iter().rev());
                match source.target {
                    Target::Node(id) if self[id].kind == Kind::Module => {
                        self.search(id, name, space, route, seen, found)
                    }
                    Target::Node(id)
                        if space == Namespace::Value
                            && (self[id].kind != Kind::Type
                                || has_word(self[id].head, &[name])) =>
                    {
                        found.push(Meaning::of(source.target).via(route));
                    }
                    Target::Procedural(id, None) => {
                        found.extend(self.procedural(id, name, space).map(|one| one.via(route)))
                    }
                    Target::Outside => found.push(Meaning::of(Target::Outside).via(route)),
                    _ => {}
                }
                route.truncate(length);
            }
        }
    }

    /// Whether to follow an import that `route` leads to. Once is enough, unless a `cfg` may take
    /// that route away.
    pub(super) fn is_new(&self, import: NodeId, route: &[NodeId], seen: &mut Visits) -> bool {
        let visits = seen.entry(import).or_default();
        let is_new = *visits < MOST_ROUTES && !route.contains(&import);
        *visits += if route.iter().any(|&id| self.is_optional(id)) { 1 } else { MOST_ROUTES };
        is_new
    }

    /// Whether a `cfg` may take a node out of its module.
    fn is_optional(&self, id: NodeId) -> bool {
        self[id].is_conditional && {
            let module = self.module_of(id);
            self.lineage(id)
                .take_while(|&id| id != module)
                .any(|id| self[id].conditions().next().is_some())
        }
    }

    fn is_in(&self, id: NodeId, space: Namespace) -> bool {
        match self[id].kind {
            Kind::Call => true,
            Kind::Macro => space == Namespace::Macro,
            Kind::Type if self[id].item.body().is_none() => space != Namespace::Macro,
            Kind::Other if self[id].item.keyword != "mod" => space == Namespace::Value,
            _ => space == Namespace::Type,
        }
    }

    /// Whether each glob of a route can see a node.
    pub(super) fn is_visible(&self, id: NodeId, route: &[NodeId]) -> bool {
        let (scope, mut globs) =
            (self[id].visible_in, route.iter().filter(|&&id| self[id].name() == "*"));
        scope == ROOT
            || globs.next_back().is_none_or(|&last| self.lineage(last).any(|id| id == scope))
                && globs.next().is_none_or(|&first| self[first].krate == self[id].krate)
    }

    pub(super) fn is_opaque(&self, target: Target) -> bool {
        matches!(target, Target::Node(id) if self[id].kind == Kind::Call)
    }

    /// As in `use Option::*` and `use u32 as Int`.
    fn is_from_prelude(&mut self, import: NodeId, first: &'static str) -> bool {
        Namespace::ALL.into_iter().all(|space| self.resolve(import, &[first], space).is_empty())
    }

    /// The module of the library that has this name, or this path, in the bundle.
    fn inlined(&mut self, name: &str) -> Option<NodeId> {
        let name = name.strip_prefix("crate::").unwrap_or(name);
        let id =
            self.loader.paths.iter().position(|path| path.strip_prefix("crate::") == Some(name))?;
        Some(self.library(id))
    }

    /// The crate of this name that is not inlined.
    fn outside(&self, name: &str) -> Target {
        let is_procedural = |id: CrateId| {
            self.loader.crates[id].role == Role::ProceduralMacro
                && self.loader.paths[id][2..] == *name
        };
        (0..self.roots.len())
            .find(|&id| is_procedural(id))
            .map_or(Target::Outside, |id| Target::Procedural(id, None))
    }

    fn procedural(&self, id: CrateId, name: &'static str, space: Namespace) -> Option<Meaning> {
        let is_there =
            || self.loader.procedural_macros(id).is_ok_and(|names| names.contains(&name));
        (space == Namespace::Macro && is_there())
            .then(|| Meaning::of(Target::Procedural(id, Some(name))))
    }
}

/// Where there are many meanings, makes one of all that have the same target, with all their routes.
fn merged(found: Vec<Meaning>) -> Vec<Meaning> {
    if found.len() <= MOST_ROUTES {
        return found;
    }
    let mut all: Vec<Meaning> = Vec::new();
    for one in found {
        match all.iter_mut().find(|known| (known.target, known.rest) == (one.target, one.rest)) {
            Some(known) => {
                let new: Vec<NodeId> =
                    one.route.into_iter().filter(|id| !known.route.contains(id)).collect();
                known.route.splice(..0, new);
            }
            None => all.push(one),
        }
    }
    all
}
