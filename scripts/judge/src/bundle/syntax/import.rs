//! `use` declarations, one imported name at a time.

use super::{Item, Token, comma_separated, peek};

#[derive(Clone, PartialEq)]
pub struct Import {
    /// Starts with an empty segment after a leading `::`, and may end in `*` or `self`.
    pub path: Vec<String>,
    pub alias: Option<String>,
}

impl Import {
    pub fn all(declaration: Item) -> Vec<Self> {
        let mut imports = Vec::new();
        collect(&declaration.rest[1..declaration.rest.len() - 1], &[], &mut imports);
        imports
    }

    /// The name of what is imported.
    pub fn target(&self) -> &str {
        self.path.iter().rfind(|segment| *segment != "self").map_or("self", |segment| segment)
    }

    /// The name that it gets.
    pub fn name(&self) -> &str {
        self.alias.as_deref().unwrap_or(self.target())
    }

    /// How to write `imports` as one tree: what comes first, each of them, and what comes last.
    pub fn tree(imports: &[&Self]) -> (String, Vec<String>, &'static str) {
        let first: &[String] = imports.first().map_or(&[], |import| &import.path);
        let is_shared = |&index: &usize| {
            imports
                .iter()
                .all(|import| index + 1 < import.path.len() && import.path[index] == first[index])
        };
        let shared = (0..first.len()).take_while(is_shared).count();
        let branch = |import: &&Self| {
            let alias =
                import.alias.as_ref().map(|alias| format!(" as {alias}")).unwrap_or_default();
            match &import.path[shared..] {
                [module @ .., last] if last == "self" && !module.is_empty() => {
                    format!("{}::{{self{alias}}}", module.join("::"))
                }
                path => path.join("::") + &alias,
            }
        };
        let stem: String = first[..shared].iter().map(|segment| format!("{segment}::")).collect();
        let braces = imports.len() != 1 || first.last().is_some_and(|last| last == "self");
        let (open, close) = if braces { ("{", "}") } else { ("", "") };
        (stem + open, imports.iter().map(branch).collect(), close)
    }

    /// The text of a declaration's tree, from after `use` to before `;`.
    pub fn write(imports: &[&Self]) -> String {
        let (open, branches, close) = Self::tree(imports);
        open + &branches.join(", ") + close
    }
}

fn collect(tree: &[Token], stem: &[String], imports: &mut Vec<Import>) {
    let mut path = stem.to_vec();
    for (index, token) in tree.iter().enumerate() {
        match peek(&tree[index..]) {
            ["::", _] if path.is_empty() => path.push(String::new()),
            ["::", _] => {}
            ["as", alias] => return imports.push(Import { path, alias: Some(alias.into()) }),
            ["{", _] => {
                let branches = comma_separated(&token.inner);
                return branches.for_each(|branch| collect(branch, &path, imports));
            }
            [segment, _] => path.push(segment.into()),
        }
    }
    imports.push(Import { path, alias: None });
}
