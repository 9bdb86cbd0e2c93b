//! Chooses which macro calls to write as calls, in place of the items that they make.
//!
//! A call is *folded* where that is shorter, or where its items would mean something else as text.
//! Its rule first loses the items that no call needs. Then the call is expanded again, and may be
//! folded only if that gives exactly its kept items.

use super::Layout;
use crate::bundle::macros::{needs_call, plain};
use crate::bundle::syntax::{
    Item, Origin, Token, TokenKind, Tokens, has_word, is_keyword, peek, text_of,
};
use crate::bundle::tree::{Kind, Map, NodeId, NodeSet, Set, Tree};

/// About what it takes to write `macro_rules! name {…}` and to bring it into scope.
const DEFINITION_SIZE: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Folding {
    /// Only where it is needed.
    Least,
    Shortest,
    /// Wherever it can be done.
    Most,
}

struct Folder<'a> {
    tree: &'a Tree<'a>,
    kept: &'a NodeSet,
    /// Of the kept items.
    origins: Set<Origin>,
    shortened: Map<NodeId, Tokens>,
}

/// A kept call, with the calls among its items.
struct Call {
    id: NodeId,
    /// The rules that it and the calls in it use, if those make just its kept items.
    rules: Option<Vec<NodeId>>,
    can_be_folded: bool,
    is_needed: bool,
    folded_size: usize,
    /// Without the calls in it.
    expanded_size: usize,
    inner: Vec<Call>,
}

pub fn fold(tree: &Tree, kept: &NodeSet, folding: Folding) -> Result<Layout, Vec<NodeId>> {
    let origins: Set<Origin> = kept.iter().map(|id| tree[id].item.origin()).collect();
    // A macro that calls itself ends in a call that makes nothing, which it cannot do without.
    let (mut kept, mut pending) = (kept.clone(), Vec::from_iter(kept.iter()));
    while let Some(id) = pending.pop() {
        let is_needed = |id: NodeId| {
            tree[id].expansion().is_some() && origins.contains(&tree[id].item.origin())
        };
        pending.extend(
            tree[id].children.iter().filter(|&&child| is_needed(child) && kept.insert(child)),
        );
    }
    let kept = &kept;
    let mut folder = Folder { tree, kept, origins, shortened: Map::default() };
    let mut calls: Vec<Call> = Vec::new();
    for id in kept
        .iter()
        .filter(|&id| tree[id].expansion().is_some() && tree.outermost_call(id).is_none())
    {
        let is_needed = folder.is_needed(id);
        if is_needed || folding != Folding::Least {
            calls
                .push(Call { is_needed: is_needed || folding == Folding::Most, ..folder.call(id) });
        }
    }
    let stuck = calls.iter().filter(|call| !call.can_be_folded && folder.is_needed(call.id));
    let stuck: Vec<NodeId> = stuck.map(|call| call.id).collect();
    if !stuck.is_empty() {
        return Err(stuck);
    }

    // Each rule in turn is done without, if the whole gets shorter by that.
    let mut banned: Vec<NodeId> = Vec::new();
    let (mut size, mut chosen) = folder.plan(&calls, &banned);
    for rule in rules_of(&chosen) {
        banned.push(rule);
        match folder.plan(&calls, &banned) {
            (less, others) if less < size => (size, chosen) = (less, others),
            _ => _ = banned.pop(),
        }
    }

    let mut layout = Layout { kept: kept.clone(), ..Layout::default() };
    for call in chosen {
        layout.folded.insert(call.id);
        layout.shortened.extend(folder.without_unused_words(call.id).map(|head| (call.id, head)));
        let inside = tree.family(call.id).into_iter().filter(|&id| kept.has(id));
        for expansion in inside.filter_map(|id| tree[id].expansion()) {
            let needed = expansion.route.iter().chain([&expansion.rule]);
            layout.kept.extend(needed.flat_map(|&id| tree.lineage(id)));
            if !kept.has(expansion.rule) {
                layout.shortened.insert(expansion.rule, folder.shortened[&expansion.rule]);
            }
        }
    }
    Ok(layout)
}

impl Folder<'_> {
    fn is_needed(&self, call: NodeId) -> bool {
        self.children(call).any(|id| match self.tree[id].kind {
            Kind::Expanded(_) => self.is_needed(id),
            _ => needs_call(self.tree[id].head) || self.is_needed(id),
        })
    }

    fn call(&mut self, id: NodeId) -> Call {
        let (tree, mut inner, mut expanded_size) = (self.tree, Vec::new(), 0);
        let mut pending: Vec<NodeId> = self.children(id).collect();
        while let Some(id) = pending.pop() {
            if tree[id].expansion().is_some() {
                inner.push(self.call(id));
            } else {
                expanded_size += size(self.tree[id].head)
                    + tree[id].import().map_or(1, |import| import.path.concat().len());
                pending.extend(self.children(id));
            }
        }
        let rules = self.rules(id, &inner);
        let (can_be_folded, folded_size) =
            (rules.is_some() && self.stands_alone(id), size(tree[id].head));
        Call { id, rules, can_be_folded, is_needed: false, folded_size, expanded_size, inner }
    }

    fn rules(&mut self, call: NodeId, inner: &[Call]) -> Option<Vec<NodeId>> {
        let (tree, expansion) = (self.tree, self.tree[call].expansion()?);
        let mut rules: Vec<NodeId> = vec![expansion.rule];
        for call in inner {
            rules.extend(call.rules.as_ref()?);
        }
        rules.sort_unstable();
        rules.dedup();
        // A macro, or an import of it, that another call makes would change that call's items.
        let is_at_hand = |&id: &NodeId| {
            self.kept.has(id)
                || tree.outermost_call(id).is_none() && tree.lineage(id).any(|id| self.kept.has(id))
        };
        if !expansion.route.iter().chain([&expansion.rule]).all(is_at_hand) {
            return None;
        }
        let (definition, rule) = (tree[expansion.rule].parent?, self.shorten(expansion.rule));
        let (_, made) = tree.run(definition, &[rule], tree[call].item.body()?.inner, call)?;
        self.is_same(made, call).then_some(rules)
    }

    /// Whether the call makes the same once the fragments in its input are written out.
    fn stands_alone(&self, call: NodeId) -> bool {
        let (tree, node) = (self.tree, &self.tree[call]);
        let (Some(expansion), Some(input)) = (node.expansion(), node.item.body()) else {
            return false;
        };
        let Some(definition) = tree[expansion.rule].parent.filter(|_| has_word(input.inner, &[""]))
        else {
            return true;
        };
        let rules = tree.rules(definition);
        let made = |input: Tokens| {
            tree.run(definition, &rules, input, call).map(|(rule, made)| (rule, text_of(made)))
        };
        text_of(&plain(input.inner)) == text_of(input.inner)
            && made(opened(input.inner).leak()) == made(input.inner)
    }

    /// Whether `tokens` are the kept children of `parent`, and no more.
    fn is_same(&self, tokens: Tokens, parent: NodeId) -> bool {
        let mut items = Item::all(tokens).filter(|item| item.tokens[0].text != ";").peekable();
        let is_same = self.tree[parent].children.iter().all(|&id| {
            let (node, is_kept) = (&self.tree[id], self.kept.has(id));
            let Some(item) = items.next_if(|item| item.origin() == node.item.origin()) else {
                return !is_kept;
            };
            let is_headed =
                || item.tokens.get(..node.head.len()).is_some_and(|head| is_equal(head, node.head));
            match node.kind {
                Kind::Off => is_equal(item.tokens, node.head),
                _ if !is_kept || node.migrated.is_some() => false,
                Kind::Module | Kind::Trait | Kind::Impl | Kind::TraitImpl => {
                    is_headed() && item.body().is_some_and(|body| self.is_same(body.inner, id))
                }
                Kind::Use | Kind::Macro => {
                    let is_whole =
                        |&id: &NodeId| self.kept.has(id) && self.tree[id].migrated.is_none();
                    node.children.iter().all(is_whole) && is_equal(item.tokens, node.item.tokens)
                }
                Kind::Type if !node.children.iter().all(|&id| self.kept.has(id)) => false,
                _ => is_equal(item.tokens, self.tree[id].head),
            }
        });
        is_same && items.next().is_none()
    }

    /// A call with an `x` for each name in its input that no kept item has, if it then makes the same.
    fn without_unused_words(&self, call: NodeId) -> Option<Tokens> {
        fn blank(tokens: Tokens, is_used: &impl Fn(&str) -> bool) -> Vec<Token> {
            let one = |token: &Token| match token.is_word()
                && !is_keyword(token.text)
                && !is_used(token.text)
            {
                true => Token { text: "x", ..*token },
                false => token.with_inner(blank(token.inner, is_used)),
            };
            tokens.iter().map(one).collect()
        }
        let (tree, rule) = (self.tree, self.tree[call].expansion()?.rule);
        let (definition, input) = (tree[rule].parent?, tree[call].item.body()?);
        let mut rules = tree.rules(definition);
        let index = tree[definition].children.iter().position(|&id| id == rule)?;
        rules[index] = self.shortened[&rule];
        let made = tree.run(definition, &rules, input.inner, call)?.1;
        let blanked = input.with_inner(blank(input.inner, &|word| {
            has_word(made, &[word]) || has_word(rules[index], &[word])
        }));
        let again = tree.run(definition, &rules, blanked.inner, call)?;
        let head = tree[call]
            .head
            .iter()
            .map(|token| if std::ptr::eq(token, input) { blanked } else { *token });
        (again.0 == index && is_equal(again.1, made) && !has_word(input.inner, &[""]))
            .then(|| &*head.collect::<Vec<Token>>().leak())
    }

    fn shorten(&mut self, rule: NodeId) -> Tokens {
        let shortened = || match self.tree[rule].head {
            [pattern, arrow, template] if !self.kept.has(rule) => vec![
                *pattern,
                *arrow,
                template.with_inner(without_unused(template.inner, &self.origins)),
            ]
            .leak(),
            whole => whole,
        };
        self.shortened.entry(rule).or_insert_with(shortened)
    }

    /// The size of it all, and the calls to fold, if no `banned` rule is to be used by choice.
    fn plan<'c>(&self, calls: &'c [Call], banned: &[NodeId]) -> (usize, Vec<&'c Call>) {
        let mut chosen: Vec<&Call> = Vec::new();
        let calls: usize = calls.iter().map(|call| call.choose(banned, &mut chosen)).sum();
        let added = rules_of(&chosen).into_iter().filter(|&rule| !self.kept.has(rule));
        (
            calls + added.map(|rule| size(self.shortened[&rule]) + DEFINITION_SIZE).sum::<usize>(),
            chosen,
        )
    }

    fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let is_written = |&id: &NodeId| self.kept.has(id) && self.tree.derived(id).is_none();
        self.tree[id].children.iter().copied().filter(is_written)
    }
}

impl Call {
    /// Adds itself or calls in it to `chosen`, and returns the size.
    fn choose<'c>(&'c self, banned: &[NodeId], chosen: &mut Vec<&'c Self>) -> usize {
        let before = chosen.len();
        let expanded = self.expanded_size
            + self.inner.iter().map(|call| call.choose(banned, chosen)).sum::<usize>();
        let pays = |rules: &[NodeId]| {
            self.folded_size < expanded && !rules.iter().any(|rule| banned.contains(rule))
        };
        if !self.can_be_folded || !self.is_needed && !self.rules.as_deref().is_some_and(pays) {
            return expanded;
        }
        chosen.truncate(before);
        chosen.push(self);
        self.folded_size
    }
}

fn rules_of(calls: &[&Call]) -> Vec<NodeId> {
    let mut rules: Vec<NodeId> =
        calls.iter().flat_map(|call| call.rules.iter().flatten()).copied().collect();
    rules.sort_unstable();
    rules.dedup();
    rules
}

/// A rule's template without the items from which no kept item comes.
fn without_unused(mut template: Tokens, origins: &Set<Origin>) -> Vec<Token> {
    let mut output: Vec<Token> = Vec::new();
    while !template.is_empty() {
        // What the input may put before an item: `$(#[$attribute])* $visibility`.
        let mut start = 0;
        loop {
            start += match peek(&template[start..]) {
                ["$", "(", "*" | "?"]
                    if Item::all(template[start + 1].inner).all(|item| item.keyword.is_empty())
                        && peek(template[start + 1].inner) != ["$", "("] =>
                {
                    3
                }
                ["$", name, next] if name != "(" && !matches!(next, "" | "$" | "!") => 2,
                ["#", "[", _] => 2,
                _ => break,
            };
        }
        let length = match (Item::at(&template[start..]), peek(template)) {
            (Some(item), _) => {
                // The end of a struct may be in a repetition, and then the `impl` after it looks like its rest.
                let is_next = |token: &Token| {
                    item.keyword == "struct" && matches!(token.text, "impl" | "unsafe")
                };
                let whole = &template
                    [..start + item.tokens.iter().position(is_next).unwrap_or(item.tokens.len())];
                match (item.keyword, whole) {
                    _ if !origins.contains(&item.origin()) => {}
                    ("impl" | "mod" | "trait", [head @ .., body]) if body.text == "{" => {
                        output.extend(head);
                        output.push(body.with_inner(without_unused(body.inner, origins)));
                    }
                    _ => output.extend(whole),
                }
                whole.len()
            }
            (None, ["$", "(", "*" | "+" | "?"]) => {
                let inner = without_unused(template[1].inner, origins);
                if !inner.is_empty() {
                    output.extend([template[0], template[1].with_inner(inner), template[2]]);
                }
                3
            }
            _ => {
                output.push(template[0]);
                1
            }
        };
        template = &template[length..];
    }
    output
}

/// The tokens as they are written, which is without the bounds of fragments.
fn opened(tokens: &[Token]) -> Vec<Token> {
    let open = |token: &Token| match token.kind {
        TokenKind::Fragment(_) => opened(token.inner),
        _ => vec![token.with_inner(opened(token.inner))],
    };
    tokens.iter().flat_map(open).collect()
}

fn is_equal(left: &[Token], right: &[Token]) -> bool {
    left.len() == right.len()
        && left.iter().zip(right).all(|(a, b)| a.text == b.text && is_equal(a.inner, b.inner))
}

fn size(tokens: &[Token]) -> usize {
    let of = |token: &Token| {
        token.text.len() + usize::from(token.closer().is_some()) + size(token.inner)
    };
    tokens.iter().map(of).sum::<usize>() + tokens.len() / 4
}
