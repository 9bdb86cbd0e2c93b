//! Finds what LeetCode calls in a file: one function of `Solution`, or the methods of a struct.

use super::source::{Id, Kind, Mentions, Outline};
use super::types::Type;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use syn::{FnArg, ImplItemFn, Pat, ReturnType};

pub struct Problem {
    /// `Solution`, or the struct of a design problem.
    pub owner: String,
    /// In a design problem, `new`.
    pub function: Function,
    /// The calls of a design problem. Other problems have none.
    pub methods: Vec<Function>,
}

pub struct Function {
    pub id: Id,
    pub name: String,
    pub takes_self: bool,
    pub is_unsafe: bool,
    pub parameters: Vec<Parameter>,
    /// `None` for `()`, and for the `Self` of `new`.
    pub result: Option<Type>,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    /// What stands before the argument in a call: `&mut `, `&` or nothing.
    pub borrow: &'static str,
}

impl Problem {
    pub fn find(outline: &Outline) -> Result<Self> {
        let has = |owner: &str, name: &str| {
            outline.functions(owner).any(|(_, function)| function.sig.ident == name)
        };
        // A stand-in for `isBadVersion` may come with a `new` of its own.
        let is_design = has("Solution", "new") && !has("Solution", "isBadVersion");
        let problem = if outline.functions("Solution").next().is_some() && !is_design {
            Self::of_function(outline)
        } else {
            let owners: BTreeSet<&str> = outline.ids().filter_map(|id| outline.owner(id)).collect();
            let designs = owners.into_iter().filter_map(|owner| Self::of_design(outline, owner));
            designs.max_by_key(|design| design.likelihood(outline))
        };
        problem.context(
            "LeetCode takes an `impl Solution` with a function, or a struct with `new` and \
             methods, and there is neither",
        )
    }

    pub fn is_design(&self) -> bool {
        !self.methods.is_empty()
    }

    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        [&self.function].into_iter().chain(&self.methods)
    }

    /// The types of all parameters and results, without the `Vec`s around them.
    pub fn item_types(&self) -> impl Iterator<Item = &Type> {
        self.functions().flat_map(Function::types).map(Type::innermost)
    }

    /// Helpers may stand in `impl Solution` too. The site's function is the one that `main` calls,
    /// that no other calls, and that is `pub`. If several are, it is the first.
    fn of_function(outline: &Outline) -> Option<Self> {
        let called = called_by_main(outline, "Solution");
        let all: Vec<(Id, &ImplItemFn)> = outline.functions("Solution").collect();
        let (id, syntax) = all.iter().rev().max_by_key(|&&(id, syntax)| {
            let name = &outline[id].name;
            let is_helper =
                all.iter().any(|&(other, _)| other != id && outline[other].mentions.has(name));
            let is_public = matches!(syntax.vis, syn::Visibility::Public(_));
            let is_plain = Function::new(outline, id, syntax).is_plain();
            (name != "new", called.has(name), is_public && is_plain, !is_helper, is_plain)
        })?;
        let function = Function::new(outline, *id, syntax);
        Some(Self { owner: "Solution".into(), function, methods: Vec::new() })
    }

    fn of_design(outline: &Outline, owner: &str) -> Option<Self> {
        let (constructors, mut methods): (Vec<Function>, Vec<Function>) = (outline
            .functions(owner))
        .filter(|&(id, _)| outline.modules(id).next().is_none())
        .map(|(id, syntax)| Function::new(outline, id, syntax))
        .partition(|function| function.name == "new");
        let function = Function { result: None, ..constructors.into_iter().next()? };
        methods.retain(|method| method.takes_self);
        // The calls are named by `main` or by the starter's last comment. Other methods are helpers.
        let called = called_by_main(outline, owner);
        let is_named = |method: &Function| {
            called.has(&method.name) || outline.text.contains(&format!(" obj.{}(", method.name))
        };
        if methods.iter().any(is_named) {
            methods.retain(is_named);
        } else {
            methods.retain(Function::is_plain);
        }
        methods.iter().any(Function::is_plain).then(|| Self {
            owner: owner.into(),
            function,
            methods,
        })
    }

    /// Of several structs, the site's is named as such, or else it is the one that uses the others.
    fn likelihood(&self, outline: &Outline) -> (bool, bool, usize) {
        let owner = &self.owner;
        let is_named = [format!("Your {owner} object"), format!("\"{owner}\"")]
            .iter()
            .any(|hint| outline.text.contains(hint));
        let is_in_main = outline.main().is_some_and(|main| outline[main].mentions.has(owner));
        let reached = outline.reach(self.functions().map(|function| function.id), |_| false);
        (is_in_main, is_named, reached.count())
    }
}

/// What `main` and its own helpers mention, short of the functions of `owner`.
fn called_by_main(outline: &Outline, owner: &str) -> Mentions {
    let is_excluded = |id: Id| {
        outline.owner(id) == Some(owner) || matches!(outline[id].kind, Kind::TraitImpl { .. })
    };
    outline.main().map(|main| outline.reach([main], is_excluded).mentions).unwrap_or_default()
}

impl Parameter {
    pub fn new(outline: &Outline, index: usize, syntax: &syn::PatType) -> Self {
        let name = match &*syntax.pat {
            Pat::Ident(pattern) => pattern.ident.to_string(),
            _ => format!("argument_{}", index + 1),
        };
        let (kind, borrow) = match &*syntax.ty {
            syn::Type::Reference(to) if to.mutability.is_some() => (&*to.elem, "&mut "),
            syn::Type::Reference(to) => (&*to.elem, "&"),
            kind => (kind, ""),
        };
        Self { name, kind: Type::new(outline, kind), borrow }
    }
}

impl Function {
    fn new(outline: &Outline, id: Id, syntax: &ImplItemFn) -> Self {
        let typed = syntax.sig.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(typed) => Some(typed),
            FnArg::Receiver(_) => None,
        });
        let parameters =
            typed.enumerate().map(|(index, typed)| Parameter::new(outline, index, typed));
        let result = match &syntax.sig.output {
            ReturnType::Type(_, kind) => Some(Type::new(outline, kind)),
            ReturnType::Default => None,
        };
        Self {
            id,
            name: syntax.sig.ident.to_string(),
            takes_self: syntax.sig.receiver().is_some(),
            is_unsafe: matches!(syntax.sig.safety, syn::Safety::Unsafe(_)),
            parameters: parameters.collect(),
            result: result.filter(|kind| *kind != Type::Other("()".into())),
        }
    }

    pub fn syntax<'a>(&self, outline: &Outline<'a>) -> &'a ImplItemFn {
        match outline[self.id].kind {
            Kind::Member(syn::ImplItem::Fn(syntax)) => syntax,
            _ => unreachable!("a `Function` is made from a member that is one"),
        }
    }

    /// What stands between the braces until it is written. It shows the arguments, so that none
    /// is unused.
    pub fn blank_body(&self) -> String {
        let shown = self.parameters.iter().filter(|parameter| parameter.kind.has_notation());
        let shown: String =
            shown.map(|it| format!(" {{{}:?}}", it.name.trim_start_matches("r#"))).collect();
        let message = if shown.is_empty() { shown } else { format!("\"the answer to{shown}\"") };
        format!("\n        todo!({message})\n    ")
    }

    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.parameters.iter().map(|parameter| &parameter.kind).chain(&self.result)
    }

    /// Whether all its types are such as LeetCode's signatures have. Helpers tend to take `usize`.
    fn is_plain(&self) -> bool {
        self.types().all(|kind| match kind.innermost() {
            Type::Integer(name) => name != "usize",
            kind => !matches!(kind, Type::Other(_)),
        })
    }
}
