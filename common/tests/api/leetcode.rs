//! A driver reads standard input and may end the process, so each test runs itself as a child.

use common::Reader;
use common::leetcode::{self, NestedInteger, Random, notation};
use std::cell::RefCell;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::rc::Rc;

struct Solution;
leetcode::declare!(ListNode, TreeNode, isBadVersion, guess, Master, MountainArray);

type List = Option<Box<ListNode>>;
type Tree = Option<Rc<RefCell<TreeNode>>>;

/// The judged result, with " (tree)" if it is marked as one, or else the error.
fn outcome(test: &str, input: &str) -> String {
    let result =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}-{}", std::process::id()));
    let mut child = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", &format!("leetcode::{test}"), "--nocapture"])
        .env("JUDGE_RESULT", &result)
        .env("LEETCODE_TEST_CHILD", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let judged = std::fs::read_to_string(&result).unwrap();
    std::fs::remove_file(&result).unwrap();
    let is_tree = std::fs::remove_file(result.with_extension("tree")).is_ok();
    match output.status.code() {
        Some(0) => format!("{}{}", judged.trim_end(), if is_tree { " (tree)" } else { "" }),
        Some(1) => format!("error: {}", String::from_utf8_lossy(&output.stderr).trim_end()),
        _ => panic!("{output:?}"),
    }
}

macro_rules! drivers {
    ($($test:ident $main:block $($input:expr => $outcome:expr,)*;)*) => {$(
        #[test]
        fn $test() {
            if std::env::var_os("LEETCODE_TEST_CHILD").is_some() {
                return $main;
            }
            $(assert_eq!(outcome(stringify!($test), &$input), $outcome);)*
        }
    )*};
}

struct Tally(i32);

impl Tally {
    fn new(start: i32) -> Self {
        Self(start)
    }

    fn add_product(&mut self, a: i32, b: i32) {
        self.0 += a * b;
    }

    fn total(&self) -> Vec<i32> {
        vec![self.0]
    }
}

fn chain(entry: &str) -> String {
    format!("[{}1]", entry.repeat(100_000))
}

drivers! {
    arguments {
        leetcode::run!(|num_rows: i32, mut r#type: String, b: i32| -> String {
            println!("This is not judged.");
            r#type += &format!(" {num_rows} {b}");
            r#type
        })
    }
    "1\n\"x\"\n2" => r#""x 1 2""#,
    "\u{feff}Input: numRows = 1, type = \"a = [\\\", b\", b = 2\r\n" => r#""a = [\", b 1 2""#,
    "b =\n2\ntype =\n''\nnumRows =\n1\n" => r#"" 1 2""#,
    "other = \"x\", num_rows = 1, last = 2" => r#""x 1 2""#,
    "1 \"x\"" => "error: expected a value for `b`, found the end of input",
    "1\n\"x\"\n2\n3" => r#"error: line 4: expected the end of input after (num_rows, type, b), found "3""#,
    "b = 1, b = 2" => "error: `b` is given twice: is it two cases?",
    "1\n\n5\n2" => r#"error: line 3: expected text in quotes, found "5""#,
    ;
    lists { leetcode::run!(|dropped: List, head: List| -> List { drop(dropped); head }) }
    "[] []" => "[]",
    "[1] [3, -4]" => "[3,-4]",
    chain("1,").repeat(2).replace("][", "] [") => chain("1,"),
    ;
    trees { leetcode::run!(|dropped: Tree, root: Tree| -> Tree { drop(dropped); root }) }
    "[] [null]" => "[] (tree)",
    "[] [1,null,2,3,null,null,null]" => "[1,null,2,3] (tree)",
    "[] [1,null,null,2]" => "error: line 1: item 4 of the tree has no parent",
    chain("1,null,").repeat(2).replace("][", "] [") => chain("1,null,") + " (tree)",
    "root = 3, dropped = [2,1,3,4]" => "3",
    "[2,1] 5" => "error: line 1: the tree has no node with the value 5",
    ;
    shared_nodes {
        leetcode::run!(|root: Tree, has_cycle: bool| -> Tree {
            assert_eq!(root.as_ref().map(Rc::strong_count), Some(1));
            let left = root.as_ref()?.borrow().left.clone();
            root.as_ref()?.borrow_mut().right = left.clone();
            left?.borrow_mut().left = root.clone().filter(|_| has_cycle);
            assert_eq!(format!("{root:?}").contains("cycle"), has_cycle);
            root
        })
    }
    "[1,2] false" => "[1,2,2] (tree)",
    "[1,2] true" => "error: the result is a tree with a cycle",
    ;
    prefixes { leetcode::run!(|xs: Vec<i32>, length: i32| -> Vec<i32> { leetcode::prefix(xs, length) }) }
    "[4,5,6] 2" => "[4,5]",
    "[4] 2" => "error: the solution returned the length 2 for a list of 1 items",
    "[4] -1" => "error: the solution returned the length -1 for a list of 1 items",
    ;
    nested { leetcode::run!(|value: NestedInteger| -> NestedInteger { value }) }
    "-3" => "-3",
    "[1, [2, [], [3]]]" => "[1,[2,[],[3]]]",
    ;
    calls { leetcode::design! { Tally::new(start: i32); add_product(a: i32, b: i32); total() -> Vec<i32>; } }
    r#"["Tally", "addProduct", "total"] [[10], [3, 2], []]"# => "[null,null,[16]]",
    r#"["total"] [[]]"# => r#"error: line 1: expected "Tally" first, found "total""#,
    r#"["Tally","sum"] [[1],[]]"# => r#"error: line 1: `main` lists no method "sum""#,
    r#"["Tally","addProduct"] [[1],[2]]"# => r#"error: line 1: too few arguments for "addProduct""#,
    r#"["Tally","total"] [[1],[2]]"# => r#"error: line 1: expected no more arguments for "total", found "2""#,
    r#"["Tally","total"] [[1]]"# => "error: line 1: a call lacks its list of arguments",
    r#"["Tally"] [[1],[]]"# => "error: line 1: there are more lists of arguments than calls",
    ;
    mountain {
        leetcode::run!(|calls: i32| -> i32 {
            let array = MountainArray::new(vec![0, 2, 1]);
            (0..calls).map(|_| array.get(array.length() - 1)).sum()
        })
    }
    "100" => "100",
    "101" => "error: `get` was called more than 100 times",
    ;
    secret_word {
        leetcode::run!(|guesses: Vec<String>| -> Master {
            let master = Master::new("ab".into(), &["ab".into(), "ac".into()], 2);
            guesses.into_iter().for_each(|word| assert_ne!(master.guess(word), 0));
            master
        })
    }
    r#"["ac","ab"]"# => "You guessed the secret word correctly.",
    r#"["ac","zz"]"# => "The secret word was not guessed.",
    r#"["ac","ac","ab"]"# => "There were too many guesses.",
    ;
}

#[test]
#[allow(unsafe_code)]
fn the_hidden_number_answers_both_apis() {
    leetcode::hide(5);
    assert_eq!([4, 5, 6].map(|version| Solution.isBadVersion(version)), [false, true, true]);
    // SAFETY: any call is safe.
    assert_eq!([4, 5, 6].map(|number| unsafe { guess(number) }), [1, 0, -1]);
}

#[test]
fn nodes_show_themselves_in_the_notation() {
    let mut reader = Reader::new("[1,2] [1,null,2]".as_bytes());
    let (list, tree): (List, Tree) = (reader.argument("head"), reader.argument("root"));
    assert_eq!(format!("{list:?} {:?}", tree.unwrap().borrow()), "Some([1,2]) [1,null,2]");
}

#[test]
fn a_random_search_tree_is_read_in_order_and_printed_as_it_was() {
    fn in_order(tree: &Tree) -> Vec<i32> {
        let Some(node) = tree.as_ref().map(|node| node.borrow()) else { return Vec::new() };
        [in_order(&node.left), vec![node.val], in_order(&node.right)].concat()
    }
    let mut random = Random::new(1);
    for nodes in 0..60 {
        let text = notation(&random.search_tree(nodes));
        let tree: Tree = Reader::new(text.as_bytes()).argument("root");
        assert_eq!((in_order(&tree), notation(&tree)), ((1..=nodes).collect(), text));
    }
}
