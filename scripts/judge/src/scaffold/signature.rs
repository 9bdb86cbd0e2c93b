//! Writes a solution's stub, and its `main`, from the signature that LeetCode shows.

use anyhow::{Context, Result, bail, ensure};
use syn::{FnArg, GenericArgument, Pat, PathArguments, ReturnType, Type};

const SCALARS: &str =
    "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool char String";
/// Far above any real signature, and low enough for the parser's recursion.
const MOST_BYTES: usize = 500;

struct Argument {
    name: String,
    kind: String,
    is_borrowed: bool,
}

pub fn program(text: &str) -> Result<String> {
    ensure!(text.len() <= MOST_BYTES, "the signature is longer than {MOST_BYTES} bytes");
    // It may come with `impl Solution {`, `pub` and a body around it.
    let bare = text[text.find("fn ").unwrap_or(0)..].split(['{', ';']).next().unwrap_or_default();
    let signature: syn::Signature = syn::parse_str(bare).context(
        "expected a signature such as `fn two_sum(nums: Vec<i32>, target: i32) -> Vec<i32>`",
    )?;
    ensure!(signature.generics.params.is_empty(), "a generic function cannot be served");
    let arguments: Vec<Argument> = signature.inputs.iter().map(argument).collect::<Result<_>>()?;
    let is_unit = |kind: &Type| matches!(kind, Type::Tuple(unit) if unit.elems.is_empty());
    let result = match &signature.output {
        ReturnType::Type(_, kind) if !is_unit(kind) => Some(served(kind, "the result")?),
        _ => None,
    };
    let each = |write: &dyn Fn(&Argument, &str) -> String| {
        arguments
            .iter()
            .map(|argument| write(argument, if argument.is_borrowed { "&mut " } else { "" }))
            .collect::<Vec<String>>()
    };
    let function = &signature.ident;
    let call = format!(
        "Solution::{function}({})",
        each(&|argument, borrow| format!("{borrow}{}", argument.name)).join(", ")
    );
    let (arrow, run, answer) = match (
        result,
        &arguments.iter().filter(|argument| argument.is_borrowed).collect::<Vec<_>>()[..],
    ) {
        (Some(kind), _) => (format!(" -> {kind}"), format!("let answer = {call}"), "answer"),
        (None, [changed]) => (String::new(), call, &*changed.name),
        (None, _) => {
            bail!("there is no one result: it needs a return type, or exactly one `&mut` argument")
        }
    };
    let reader = if arguments.iter().any(|argument| argument.name == "reader") {
        "stdin_reader"
    } else {
        "reader"
    };
    let parameters =
        each(&|Argument { name, kind, .. }, borrow| format!("{name}: {borrow}{kind}")).join(", ");
    let shown = each(&|argument, _| format!(", {}", argument.name)).concat();
    let places = " {:?}".repeat(arguments.len());
    let reads = each(&|Argument { name, kind, .. }, borrow| {
        format!(
            "    let {}{name}: {kind} = {reader}.argument({:?});\n",
            borrow.trim_start_matches('&'),
            name.trim_start_matches("r#")
        )
    })
    .concat();
    Ok(format!(
        "use common::{{Reader, Writer}};

pub struct Solution;

impl Solution {{
    pub fn {function}({parameters}){arrow} {{
        todo!(\"the answer to{places}\"{shown})
    }}
}}

fn main() {{
    let mut {reader} = Reader::stdin();
{reads}    {reader}.finish();
    {run};
    Writer::stdout().literal(&{answer});
}}
"
    ))
}

fn argument(input: &FnArg) -> Result<Argument> {
    let FnArg::Typed(typed) = input else {
        bail!("a method with `self`, as in a design problem, cannot be served")
    };
    let Pat::Ident(pattern) = &*typed.pat else { bail!("each argument needs a plain name") };
    let (kind, is_borrowed) = match &*typed.ty {
        Type::Reference(reference) if reference.mutability.is_some() => (&*reference.elem, true),
        kind => (kind, false),
    };
    let name = pattern.ident.to_string();
    Ok(Argument { kind: served(kind, &format!("`{name}`"))?, name, is_borrowed })
}

fn served(kind: &Type, owner: &str) -> Result<String> {
    spell(kind).with_context(|| {
        let written = syn::spanned::Spanned::span(kind).source_text().unwrap_or_default();
        format!(
            "{owner} has the type `{written}`, which cannot be served: \
             only integers, floats, bool, char, String and Vecs of them can"
        )
    })
}

fn spell(kind: &Type) -> Option<String> {
    let Type::Path(path) = kind else { return None };
    let [segment] = path.path.segments.iter().collect::<Vec<_>>()[..] else { return None };
    let name = segment.ident.to_string();
    match &segment.arguments {
        PathArguments::None => SCALARS.split(' ').any(|scalar| scalar == name).then_some(name),
        PathArguments::AngleBracketed(inner) if name == "Vec" => {
            match inner.args.iter().collect::<Vec<_>>()[..] {
                [GenericArgument::Type(item)] => Some(format!("Vec<{}>", spell(item)?)),
                _ => None,
            }
        }
        _ => None,
    }
}
