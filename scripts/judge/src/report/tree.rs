//! Draws a wrong binary tree beside the expected one. `[4,2,7,null,3]` looks like this:
//!
//! ```text
//! ┌───4─┐
//! 2─┐   7
//!   3
//! ```

use super::text::escape;
use super::{BAD, DIM};
use std::iter;
use unicode_width::UnicodeWidthStr;

/// A larger tree would not fit on a screen.
const MOST_NODES: usize = 40;
/// Wider drawings go one above the other.
const MOST_COLUMNS: usize = 100;

struct Node {
    label: String,
    /// Left and right, as indices into the tree.
    children: [Option<usize>; 2],
}

/// Styled rows, each with its width on a terminal.
#[derive(Default)]
struct Drawing {
    rows: Vec<(String, usize)>,
    width: usize,
}

/// Styled lines, in which nodes that the other tree lacks stand out. There are none unless both
/// texts are small trees in LeetCode's notation.
pub fn side_by_side(expected: &str, printed: &str) -> Vec<String> {
    let Some((expected, printed)) = parse(expected).zip(parse(printed)) else { return Vec::new() };
    let left = Drawing::of("expected tree", &expected, &printed);
    let right = Drawing::of("printed tree", &printed, &expected);
    if left.width + right.width > MOST_COLUMNS {
        return left.rows.into_iter().chain(right.rows).map(|(row, _)| row).collect();
    }
    let blank = (String::new(), 0);
    let line = |index: usize| {
        let [a, b] = [&left, &right].map(|drawing| drawing.rows.get(index).unwrap_or(&blank));
        let gap = " ".repeat(left.width - a.1);
        format!("{}{gap}  {DIM}│{DIM:#}  {}", a.0, b.0).trim_end().to_owned()
    };
    (0..left.rows.len().max(right.rows.len())).map(line).collect()
}

/// The nodes in level order, so the root is the first.
fn parse(text: &str) -> Option<Vec<Node>> {
    let values = text.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    let mut tree: Vec<Node> = Vec::new();
    // After the root, each two values are the children of the next node.
    for (index, value) in values.split_terminator(',').map(str::trim).enumerate() {
        if value == "null" {
            continue;
        }
        if let Some(slot) = index.checked_sub(1) {
            let child = tree.len();
            tree.get_mut(slot / 2)?.children[slot % 2] = Some(child);
        }
        tree.push(Node { label: escape(value), children: [None; 2] });
    }
    (tree.len() <= MOST_NODES).then_some(tree)
}

impl Drawing {
    fn of(title: &str, tree: &[Node], other: &[Node]) -> Self {
        let mut drawing = Self::default();
        drawing.put(0, 0, title, false);
        if tree.is_empty() {
            drawing.put(1, 0, "(empty)", false);
        } else {
            drawing.subtree([tree, other], 0, other.first(), 1, &mut 0);
        }
        drawing
    }

    /// Draws the nodes from left to right, each in columns of its own. `twin` is the node at the
    /// same place in the other tree. Returns the column of this node.
    fn subtree(
        &mut self,
        trees @ [tree, other]: [&[Node]; 2],
        node: usize,
        twin: Option<&Node>,
        row: usize,
        next_column: &mut usize,
    ) -> usize {
        let Node { label, children } = &tree[node];
        let child = |drawing: &mut Self, side: usize, next_column: &mut usize| {
            let twin = twin.and_then(|twin| twin.children[side]).map(|index| &other[index]);
            Some(drawing.subtree(trees, children[side]?, twin, row + 1, next_column))
        };
        if let Some(left) = child(self, 0, next_column) {
            self.put(row, left, &format!("┌{}", "─".repeat(*next_column - left - 1)), false);
        }
        let (start, end) = (*next_column, *next_column + label.width());
        self.put(row, start, label, twin.is_none_or(|twin| twin.label != *label));
        *next_column = end + 1;
        if let Some(right) = child(self, 1, next_column) {
            self.put(row, end, &format!("{}┐", "─".repeat(right - end)), false);
        }
        (start + end) / 2
    }

    fn put(&mut self, row: usize, column: usize, text: &str, stands_out: bool) {
        if self.rows.len() <= row {
            self.rows.resize(row + 1, (String::new(), 0));
        }
        let (line, width) = &mut self.rows[row];
        line.extend(iter::repeat_n(' ', column - *width));
        *line += &if stands_out { format!("{BAD}{text}{BAD:#}") } else { text.to_owned() };
        *width = column + text.width();
        self.width = self.width.max(*width);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(expected: &str, printed: &str) -> Vec<String> {
        let plain = |line: &String| anstream::adapter::strip_str(line).to_string();
        side_by_side(expected, printed).iter().map(plain).collect()
    }

    #[test]
    fn two_trees_are_drawn_with_their_differences_marked() {
        assert_eq!(
            drawn("[4, 2, 7, null, 3]\n", "[4,-20,7,3]"),
            [
                "expected tree  │  printed tree",
                "┌───4─┐        │     ┌──4─┐",
                "2─┐   7        │  ┌─-20   7",
                "  3            │  3",
            ]
        );
        let styled = side_by_side("[1,2]", "[1,null,2]").concat();
        assert_eq!(styled.matches(&format!("{BAD}2")).count(), 2);
        assert!(!styled.contains(&format!("{BAD}1")));
        assert_eq!(drawn("[]", "[1]")[1], "(empty)        │  1");
    }

    #[test]
    fn what_is_no_small_tree_is_not_drawn() {
        for text in ["7", "[null,1]", "[1,null,null,2]", &format!("[{}1]", "1,".repeat(99))] {
            assert!(drawn("[1]", text).is_empty(), "{text}");
        }
    }
}
