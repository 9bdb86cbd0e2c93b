//! Linked lists and binary trees in LeetCode's notation. Nothing here recurses, so depth is free.

use super::literal::{Literal, NodeArguments, notation};
use crate::error::fail;
use crate::reader::Reader;
use crate::writer::Writer;
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

type Tree<N> = Option<Rc<RefCell<N>>>;

/// The `ListNode` that [`declare!`](super::declare) makes in a solution's crate.
pub trait ListShape {
    fn join(value: i32, next: Option<Box<Self>>) -> Self;
    fn parts(&self) -> (i32, Option<&Self>);
}

/// The `TreeNode` that [`declare!`](super::declare) makes in a solution's crate.
pub trait TreeShape: Sized + 'static {
    fn join(value: i32, children: [Tree<Self>; 2]) -> Self;
    fn parts(&self) -> (i32, [Tree<Self>; 2]);
}

impl<N: ListShape> Literal for Option<Box<N>> {
    fn read_literal(reader: &mut Reader) -> Self {
        let values: Vec<i32> = Literal::read_literal(reader);
        values.into_iter().rfold(None, |next, value| Some(Box::new(N::join(value, next))))
    }

    fn print_literal(&self, out: &mut Writer) {
        list_values(self.as_deref()).print_literal(out);
    }
}

fn list_values<N: ListShape>(head: Option<&N>) -> Vec<i32> {
    std::iter::successors(head, |node| node.parts().1).map(|node| node.parts().0).collect()
}

pub fn show_list(head: &impl ListShape) -> String {
    notation(&list_values(Some(head)))
}

/// An entry in a tree's level order.
impl Literal for Option<i32> {
    fn read_literal(reader: &mut Reader) -> Self {
        let parse =
            |text: &str| if text == "null" { Some(None) } else { text.parse().ok().map(Some) };
        reader.scalar(&"a 32-bit integer or null", parse)
    }

    fn print_literal(&self, out: &mut Writer) {
        match self {
            Some(value) => out.print(*value),
            None => out.print("null"),
        }
    }
}

impl<N: TreeShape> Literal for Tree<N> {
    const IS_TREE: bool = true;

    fn read_literal(reader: &mut Reader) -> Self {
        let mut entries: Vec<Option<i32>> = Literal::read_literal(reader);
        // The children of the k-th node stand at 2k + 1 and 2k + 2, so they can be made first.
        let mut nodes = 0;
        for (index, entry) in entries.iter().enumerate() {
            if entry.is_some() && index > 2 * nodes {
                reader.fail(format_args!("item {} of the tree has no parent", index + 1));
            }
            nodes += usize::from(entry.is_some());
        }
        entries.resize(2 * nodes + 1, None);
        let mut made: VecDeque<Self> = VecDeque::new();
        for entry in entries.into_iter().rev() {
            let tree = entry.map(|value| {
                let (right, left) = (made.pop_front().flatten(), made.pop_front().flatten());
                Rc::new(RefCell::new(N::join(value, [left, right])))
            });
            made.push_back(tree);
        }
        made.pop_front().flatten()
    }

    fn print_literal(&self, out: &mut Writer) {
        let entries = self.as_ref().map_or(Ok(Vec::new()), |root| level_order(&*root.borrow()));
        entries
            .unwrap_or_else(|fault| fail(format_args!("the result is {fault}")))
            .print_literal(out);
    }

    /// A bare value stands for the node that has it in the first tree.
    fn read_argument(reader: &mut Reader, nodes: &mut NodeArguments) -> Self {
        let first: Option<&Self> = nodes.first_tree.as_ref().and_then(|tree| tree.downcast_ref());
        let Some(first) = first.filter(|_| reader.peek() != Some(b'[')) else {
            let tree = Self::read_literal(reader);
            nodes.first_tree.get_or_insert_with(|| Box::new(tree.clone()));
            return tree;
        };
        nodes.are_values = true;
        let wanted = i32::read_literal(reader);
        let mut waiting: VecDeque<Rc<RefCell<N>>> = first.iter().cloned().collect();
        loop {
            let Some(node) = waiting.pop_front() else {
                reader.fail(format_args!("the tree has no node with the value {wanted}"))
            };
            let (value, children) = node.borrow().parts();
            if value == wanted {
                return Some(node);
            }
            waiting.extend(children.into_iter().flatten());
        }
    }

    fn print_as_value(&self, out: &mut Writer) {
        self.as_ref().map(|node| node.borrow().parts().0).print_literal(out);
    }
}

pub fn show_tree(root: &impl TreeShape) -> String {
    level_order(root).map_or_else(|fault| format!("<{fault}>"), |entries| notation(&entries))
}

fn level_order<N: TreeShape>(root: &N) -> Result<Vec<Option<i32>>, &'static str> {
    check(root)?;
    let (value, children) = root.parts();
    let (mut entries, mut waiting) = (vec![Some(value)], VecDeque::from(children));
    while let Some(tree) = waiting.pop_front() {
        let parts = tree.map(|node| node.borrow().parts());
        entries.push(parts.as_ref().map(|parts| parts.0));
        waiting.extend(parts.into_iter().flat_map(|parts| parts.1));
    }
    while entries.last() == Some(&None) {
        entries.pop();
    }
    Ok(entries)
}

/// Makes sure that a walk from `root` ends. Two parents may share a subtree, as memoised ones do.
fn check<N: TreeShape>(root: &N) -> Result<(), &'static str> {
    // Each node is on the stack twice: to be entered, and then to be left.
    let entering = |node: &N| node.parts().1.into_iter().flatten().map(|child| (child, true));
    let mut stack: Vec<(Rc<RefCell<N>>, bool)> = entering(root).collect();
    let mut is_on_path: HashMap<*const RefCell<N>, bool> = HashMap::new();
    loop {
        let Some((node, enters)) = stack.pop() else { return Ok(()) };
        match is_on_path.get(&Rc::as_ptr(&node)) {
            Some(true) if enters => return Err("a tree with a cycle"),
            Some(false) => continue,
            _ => is_on_path.insert(Rc::as_ptr(&node), enters),
        };
        if enters {
            stack.push((node.clone(), false));
            let inside = node.try_borrow().map_err(|_| "a tree that is being changed")?;
            stack.extend(entering(&inside));
        }
    }
}
