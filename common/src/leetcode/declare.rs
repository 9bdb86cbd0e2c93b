//! Declares LeetCode's types in the solution's own crate.

/// Declares what LeetCode declares for a problem: any of `ListNode`, `TreeNode`, `NestedInteger`,
/// `MountainArray`, `Master`, `CustomFunction`, `isBadVersion`, `guess` and `rand7`.
///
/// It is a macro because solutions write `impl Ord for ListNode`, which Rust allows only in the
/// crate that declares the type. The nodes have no `Drop`, so that fields can be moved out of them.
#[doc(hidden)]
#[macro_export]
macro_rules! leetcode_declare {
    (ListNode) => {
        #[derive(Clone, Eq, PartialEq)]
        pub struct ListNode {
            pub val: i32,
            pub next: Option<Box<ListNode>>,
        }

        impl ListNode {
            pub fn new(val: i32) -> Self {
                Self { val, next: None }
            }
        }

        impl $crate::leetcode::internal::ListShape for ListNode {
            fn join(val: i32, next: Option<Box<Self>>) -> Self {
                Self { val, next }
            }

            fn parts(&self) -> (i32, Option<&Self>) {
                (self.val, self.next.as_deref())
            }
        }

        impl ::std::fmt::Debug for ListNode {
            fn fmt(&self, out: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                out.write_str(&$crate::leetcode::internal::show_list(self))
            }
        }
    };
    (TreeNode) => {
        #[derive(Eq, PartialEq)]
        pub struct TreeNode {
            pub val: i32,
            pub left: Option<::std::rc::Rc<::std::cell::RefCell<TreeNode>>>,
            pub right: Option<::std::rc::Rc<::std::cell::RefCell<TreeNode>>>,
        }

        impl TreeNode {
            pub fn new(val: i32) -> Self {
                Self { val, left: None, right: None }
            }
        }

        impl $crate::leetcode::internal::TreeShape for TreeNode {
            fn join(val: i32, children: [Option<::std::rc::Rc<::std::cell::RefCell<Self>>>; 2]) -> Self {
                let [left, right] = children;
                Self { val, left, right }
            }

            fn parts(&self) -> (i32, [Option<::std::rc::Rc<::std::cell::RefCell<Self>>>; 2]) {
                (self.val, [self.left.clone(), self.right.clone()])
            }
        }

        impl ::std::fmt::Debug for TreeNode {
            fn fmt(&self, out: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                out.write_str(&$crate::leetcode::internal::show_tree(self))
            }
        }
    };
    (isBadVersion) => {
        impl Solution {
            #[allow(non_snake_case)]
            pub fn isBadVersion(&self, version: i32) -> bool {
                version >= $crate::leetcode::internal::hidden()
            }
        }
    };
    ($name:ident) => {
        pub use $crate::leetcode::$name;
    };
    ($($name:ident),+ $(,)?) => {
        $($crate::leetcode::declare!($name);)+
    };
}
