//! Finds a `macro_rules!` by its bare name, which goes by the order of the text and not by imports.

use super::{NodeId, Tree};

impl Tree<'_> {
    /// The `macro_rules!` of this name that the text before `user` has defined: the latest, and
    /// those that it hides only under a `cfg`.
    pub(super) fn macros_in_scope(&self, user: NodeId, name: &str) -> Vec<NodeId> {
        let Some(all) = self.macros.get(name) else { return Vec::new() };
        // Siblings are numbered in the order of their text.
        let place = |id: NodeId| {
            Vec::from_iter(self.lineage(id)).into_iter().rev().collect::<Vec<NodeId>>()
        };
        let here = place(user);
        let passes_on = |&id: &NodeId| {
            let is_marked = |id: NodeId| {
                self[id].item.attribute("macro_use").is_some()
                    || self[id].inner_attributes().any(|one| one.name() == "macro_use")
            };
            self[id].expansion().is_some() || self[id].parent.is_some() && is_marked(id)
        };
        let reaches = |&id: &NodeId| {
            self.lineage(id)
                .skip(1)
                .find(|id| !passes_on(id))
                .is_some_and(|scope| here.contains(&scope))
        };
        let mut found: Vec<Vec<NodeId>> =
            all.iter().copied().filter(reaches).map(place).filter(|there| *there < here).collect();
        found.sort();
        let found: Vec<NodeId> = found.iter().filter_map(|there| there.last().copied()).collect();
        let is_sure = |&id: &NodeId| {
            self.lineage(id)
                .take_while(|id| !here.contains(id))
                .all(|id| self[id].conditions().next().is_none())
        };
        found[found.iter().rposition(is_sure).unwrap_or(0)..].to_vec()
    }
}
