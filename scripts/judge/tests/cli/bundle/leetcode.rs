//! The form that is only the solution.

use super::{bundle_like_cargo, output_of, with_library};

const LIBRARY: &str = "
#[derive(Default)]
pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
pub fn double(x: i32) -> i32 { 2 * x }
pub fn read() -> Option<Box<ListNode>> { Some(Box::new(ListNode { val: 21, next: None })) }
";

#[test]
fn the_leetcode_form_has_what_the_solution_reaches_and_fits_the_site_s_types() {
    let main = |first: &str| {
        format!(
            "use lib::{{ListNode, double, read}};
pub struct Solution;
impl Solution {{
    pub fn solve(head: Option<Box<ListNode>>) -> i32 {{ double(head.{first}.val) }}
}}
fn main() {{ println!(\"{{}}\", Solution::solve(read()) + double(0)) }}"
        )
    };
    let sandbox = with_library("2024", LIBRARY, &main("unwrap()"));
    let bundle = bundle_like_cargo(&sandbox, "p", "", &["--for", "leetcode"]);
    assert!(bundle.starts_with("use lib::double;\nimpl Solution"), "{bundle}");
    assert!(["read", "main", "struct"].iter().all(|part| !bundle.contains(part)), "{bundle}");
    let on_site = format!(
        "struct Solution; struct ListNode {{ val: i32 }}\n{bundle}\n\
         fn main() {{ print!(\"{{}}\", Solution::solve(Some(Box::new(ListNode {{ val: 4 }})))) }}"
    );
    assert_eq!(output_of(&on_site, &["--edition=2024"], ""), "8");

    // The author's node has a default value, and the site's has none.
    sandbox.write("p/src/main.rs", main("unwrap_or_default()"));
    sandbox.judge(&["bundle", "p", "--for", "leetcode"]).expect(1, &["Default"]);
}
