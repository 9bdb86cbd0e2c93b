//! Changes parts of a text, and leaves the rest as it was written.

use super::{Id, Kind, Outline, range};
use std::ops::Range;

pub struct Edits<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, changes: Vec::new() }
    }

    /// A change inside an earlier part that is replaced has no effect.
    pub fn replace(&mut self, span: Range<usize>, new: impl Into<String>) {
        self.changes.push((span, new.into()));
    }

    pub fn insert(&mut self, at: usize, new: impl Into<String>) {
        self.replace(at..at, new);
    }

    /// Removes the pieces that do not stay, and each container that has no child left.
    pub fn cut(&mut self, outline: &Outline, stays: impl Fn(Id) -> bool) {
        let mut is_left: Vec<bool> = vec![false; outline.pieces.len()];
        for id in outline.ids().rev() {
            is_left[id] |= outline.children(id).next().is_none() && stays(id);
            if let Some(parent) = outline[id].parent {
                is_left[parent] |= is_left[id];
            }
        }
        for (id, piece) in outline.pieces.iter().enumerate() {
            match piece.kind {
                Kind::Import { .. } => {}
                _ if !is_left[id] => self.remove(piece.span.clone(), piece.previous_end),
                Kind::Use(item) if !outline.children(id).all(|child| is_left[child]) => {
                    let paths =
                        outline.children(id).filter_map(|child| match &outline[child].kind {
                            Kind::Import { path } if is_left[child] => Some(&path[..]),
                            _ => None,
                        });
                    self.replace(range(&item.tree), import_tree(&paths.collect::<Vec<_>>()));
                }
                _ => {}
            }
        }
    }

    /// Removes the file's `#![…]`, and makes its `//!` a plain comment.
    pub fn remove_inner_attributes(&mut self, outline: &Outline) {
        for span in outline.file.attrs.iter().map(range) {
            if self.text[span.clone()].starts_with('/') {
                self.replace(span.start..span.start + 3, &self.text[span.start..span.start + 2]);
            } else {
                self.remove(span.clone(), span.start);
            }
        }
    }

    /// Removes `span`. If it has its lines to itself, its comments go too, back to `limit`.
    pub fn remove(&mut self, span: Range<usize>, limit: usize) {
        let line_start = |at: usize| self.text[..at].rfind('\n').map_or(0, |index| index + 1);
        let is_comment = |line: &str| line.trim_start().starts_with("//") && !line.contains("*/");
        let mut start = line_start(span.start);
        let rest = self.text[span.end..].split_inclusive('\n').next().unwrap_or_default();
        let is_alone = self.text[start..span.start].trim().is_empty()
            && (rest.trim().is_empty() || is_comment(rest));
        if !is_alone {
            return self.replace(span, "");
        }
        while start > limit {
            let above = line_start(start - 1);
            if above < limit || !is_comment(&self.text[above..start]) {
                break;
            }
            start = above;
        }
        self.replace(start..span.end + rest.len(), "");
    }

    pub fn apply(mut self) -> String {
        self.changes.sort_by_key(|(span, _)| (span.start, !span.is_empty(), usize::MAX - span.end));
        self.changes.push((self.text.len()..self.text.len(), String::new()));
        let (mut result, mut done) = (String::new(), 0);
        let mut follows_removal = false;
        for (span, new) in &self.changes {
            if span.start < done {
                continue;
            }
            let mut between = &self.text[done..span.start];
            // What was removed leaves at most one blank line, and none at the edge of a block.
            if follows_removal {
                if result.is_empty() || result.ends_with("\n\n") || result.ends_with("{\n") {
                    between = between.trim_start_matches('\n');
                }
                if result.ends_with("\n\n") && between.trim_start().starts_with('}') {
                    result.pop();
                }
            }
            result.extend([between, new]);
            (done, follows_removal) = (span.end, new.is_empty());
        }
        format!("{}\n", result.trim_end())
    }
}

/// `a::{b, c::d}` for the paths `a::b` and `a::c::d`.
fn import_tree(paths: &[&[String]]) -> String {
    let branches: Vec<String> = (paths.chunk_by(|a, b| a[0] == b[0] && a.len().min(b.len()) > 1))
        .map(|group| {
            let rests: Vec<&[String]> = group.iter().map(|path| &path[1..]).collect();
            match rests[..] {
                [[]] => group[0][0].clone(),
                [[own]] if own.split(' ').next() == Some("self") => {
                    own.replacen("self", &group[0][0], 1)
                }
                _ => format!("{}::{}", group[0][0], import_tree(&rests)),
            }
        })
        .collect();
    if let [only] = &branches[..] { only.clone() } else { format!("{{{}}}", branches.join(", ")) }
}
