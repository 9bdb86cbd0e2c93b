//! `use` declarations, one imported name at a time.

use super::{Gap, Item, Token, Tokens, comma_separated, has_word, peek};

#[derive(Clone, PartialEq, Hash)]
pub struct Import {
    /// Starts with an empty segment after a leading `::`, and may end in `*` or `self`.
    pub path: Vec<&'static str>,
    pub alias: Option<&'static str>,
}

impl Import {
    pub fn all(declaration: Item) -> Vec<Self> {
        let mut imports = Vec::new();
        collect(&declaration.rest[1..declaration.rest.len() - 1], &[], &mut imports);
        imports
    }

    /// The path of what is imported or, for a glob, of where it comes from.
    pub fn source(&self) -> &[&'static str] {
        match &self.path[..] {
            [source @ .., "*" | "self"] if !source.is_empty() => source,
            whole => whole,
        }
    }

    pub fn is_glob(&self) -> bool {
        self.path.last() == Some(&"*")
    }

    /// The name of what is imported.
    pub fn target(&self) -> &'static str {
        let path = if self.is_glob() { &self.path } else { self.source() };
        path.last().and_then(|last| last.rsplit(':').next()).unwrap_or_default()
    }

    /// The name that it gets, without the `r#` of a raw one.
    pub fn name(&self) -> &'static str {
        self.alias.unwrap_or(self.target()).trim_start_matches("r#")
    }

    /// The same name, imported by another path.
    pub fn moved(&self, path: Vec<&'static str>) -> Self {
        let new = Self { path, alias: self.alias };
        if new.name() == self.name() { new } else { Self { alias: Some(self.name()), ..new } }
    }

    /// For the `use` that `tokens` start with: how many tokens it has before its `;`, and those to
    /// replace them once each import has had its `change`. `None` if it has a macro's variable.
    pub fn rewritten(
        tokens: Tokens,
        mut change: impl FnMut(&Self) -> Option<Self>,
    ) -> Option<(usize, Vec<Token>)> {
        let item = Item::at(tokens).filter(|item| !has_word(item.tokens, &["$", ""]))?;
        let (old, count) = (Self::all(item), item.tokens.len() - 1);
        let new: Vec<Self> = old.iter().map(|one| change(one).unwrap_or(one.clone())).collect();
        if new == old {
            return Some((count, tokens[..count].to_vec()));
        }
        Some((count, [vec![tokens[0]], Self::tokens(&Vec::from_iter(&new))].concat()))
    }

    /// The tokens of a declaration, from after `use` to before `;`.
    pub fn tokens(imports: &[&Self]) -> Vec<Token> {
        let mut tokens = tree(imports, 0);
        tokens[0].gap = Gap::Space;
        tokens
    }
}

/// The `imports`, which agree in their first `depth` segments, from there on.
fn tree(imports: &[&Import], depth: usize) -> Vec<Token> {
    let goes_on = |import: &Import| depth + 1 < import.path.len();
    let branches: Vec<&[&Import]> = imports
        .chunk_by(|a, b| goes_on(a) && goes_on(b) && a.path[depth] == b.path[depth])
        .collect();
    let mut tokens: Vec<Token> = Vec::new();
    for branch in &branches {
        let (first, is_later) = (branch[0], !tokens.is_empty());
        tokens.extend(is_later.then(|| Token::new(",")));
        let start = tokens.len();
        tokens.extend(Some(first.path[depth]).filter(|text| !text.is_empty()).map(Token::new));
        if goes_on(first) {
            tokens.push(Token::new("::"));
            tokens.extend(tree(branch, depth + 1));
        } else if let Some(alias) = first.alias {
            tokens.extend(["as", alias].map(|text| Token::new(text).with_gap(Gap::Space)));
        }
        tokens[start].gap = if is_later { Gap::Space } else { Gap::None };
    }
    let is_self = depth > 0 && matches!(peek(&tokens), ["self", "" | "as"]);
    if branches.len() != 1 || is_self {
        return vec![Token::bracket("{", tokens)];
    }
    tokens
}

fn collect(tree: &[Token], stem: &[&'static str], imports: &mut Vec<Import>) {
    let mut path = stem.to_vec();
    for (index, token) in tree.iter().enumerate() {
        match peek(&tree[index..]) {
            ["::", _] if path.is_empty() => path.push(""),
            ["::", _] => {}
            ["as", alias] => return imports.push(Import { path, alias: Some(alias) }),
            ["{", _] => {
                let branches = comma_separated(token.inner);
                return branches.for_each(|branch| collect(branch, &path, imports));
            }
            [segment, _] => path.push(segment),
        }
    }
    imports.extend((!path.is_empty()).then_some(Import { path, alias: None }));
}
