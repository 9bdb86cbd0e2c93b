//! Draws the board before and after, the order of removal, and what covers each block that stays.

pub mod support;

use anstyle::{Ansi256Color, Style};
use common::{Writer, fail};
use itertools::Itertools;
use support::twin::{self, Block, Board, EMPTY, Place};

/// In characters: what the statement's largest board needs, with its three-digit numbers.
const WIDEST: usize = 200;
/// Wider boards go one under the other.
const WIDEST_SIDE_BY_SIDE: usize = 34;

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const BLACK: Ansi256Color = Ansi256Color(16);
/// Several shades of each, so that most blocks stand out from their neighbours.
const GREENS: [u8; 7] = [34, 114, 43, 148, 71, 158, 46];
const REDS: [u8; 7] = [203, 217, 208, 168, 215, 174, 211];

struct Game {
    start: Board,
    end: Board,
    vanished: Vec<Block>,
    staying: Vec<Block>,
    cell_width: usize,
}

impl Game {
    fn style(&self, number: i32) -> Style {
        let greens = self.vanished.iter().zip(GREENS.iter().cycle());
        let reds = self.staying.iter().zip(REDS.iter().cycle());
        let shaded = greens.chain(reds).find(|(block, _)| block.number == number);
        shaded.map_or(Style::new(), |(_, &shade)| BLACK.on(Ansi256Color(shade)))
    }

    fn name(&self, number: i32) -> String {
        let style = self.style(number);
        format!("{style}block {number}{style:#}")
    }

    /// The lines of a board between rulers, with `mark` in those `holes` that are empty.
    fn draw(&self, board: &Board, mark: char, holes: &[Place]) -> Vec<String> {
        let (side, width) = (board.len(), self.cell_width);
        let cell = |r: usize, c: usize| {
            let (style, text) = match board[r][c] {
                EMPTY if holes.contains(&(r, c)) => (BOLD, mark.to_string()),
                EMPTY => (FAINT, "·".into()),
                number => (self.style(number), number.to_string()),
            };
            format!("{style}{text:>width$}{style:#}")
        };
        let ruler = (1..=side).map(|c| format!("{c:>width$}")).join("");
        let mut lines = vec![
            format!("{FAINT}    {ruler}{FAINT:#}"),
            format!("{FAINT}   ┌{}{FAINT:#}", "─".repeat(side * width)),
        ];
        for r in 0..side {
            let cells = (0..side).map(|c| cell(r, c)).format("");
            lines.push(format!("{FAINT}{:>2} │{FAINT:#}{cells}", r + 1));
        }
        lines
    }

    fn print_boards(&self, out: &mut Writer) {
        let filled = self.vanished.iter().flat_map(Block::holes).collect_vec();
        let mut covered = self.staying.iter().flat_map(Block::holes).collect_vec();
        covered.retain(|&hole| cover(&self.end, hole).is_some());
        let before = self.draw(&self.start, 'o', &filled);
        let after = self.draw(&self.end, 'x', &covered);

        let width = self.start.len() * self.cell_width;
        if width <= WIDEST_SIDE_BY_SIDE {
            writeln!(out, "{BOLD}{:1$}After{BOLD:#}", "Before", width + 8);
            for (left, right) in before.iter().zip(&after) {
                writeln!(out, "{left}    {right}");
            }
        } else {
            writeln!(out, "{BOLD}Before{BOLD:#}\n{}\n", before.join("\n"));
            writeln!(out, "{BOLD}After{BOLD:#}\n{}", after.join("\n"));
        }
        writeln!(
            out,
            "\no: a black cell lands here.  x: none can get here.  Places are (row, column)."
        );
    }

    fn how_it_goes(&self, block: &Block) -> String {
        let holes = block.holes();
        let fill = format!("fill {}", holes.iter().copied().map(place).join(" and "));
        let covers = holes.iter().filter_map(|&hole| cover(&self.start, hole));
        match covers.unique().map(|other| self.name(other)).join(" and ") {
            nothing if nothing.is_empty() => fill,
            covers => format!("{fill}, after {covers}"),
        }
    }

    fn why_it_stays(&self, block: &Block) -> String {
        let holes = block.holes().into_iter();
        let under_itself = |&(r, c): &Place| block.cells.iter().any(|at| at.0 < r && at.1 == c);
        if let Some(hole) = holes.clone().find(under_itself) {
            return format!("it hangs over its own hole at {}", place(hole));
        }
        let covers = holes.filter_map(|hole| Some((hole, cover(&self.end, hole)?)));
        let mut reasons = covers.unique_by(|cover| cover.1).map(|((r, c), other)| {
            let is_inside = self.end[r][c] == other;
            let verb = if is_inside { "fills" } else { "covers" };
            format!("{} {verb} its hole at {}", self.name(other), place((r, c)))
        });
        reasons.join("; ")
    }
}

/// The nearest block in or above a hole.
fn cover(board: &Board, (r, c): Place) -> Option<i32> {
    let column = board[..=r].iter().map(|row| row[c]);
    column.rev().find(|&cell| cell != EMPTY)
}

fn place((r, c): Place) -> String {
    format!("({}, {})", r + 1, c + 1)
}

fn play(start: Board) -> Game {
    let side = start.len();
    let largest = start.iter().flatten().fold(side as i32, |a, &b| a.max(b));
    let cell_width = largest.to_string().len() + 1;
    let width = side * cell_width;
    if width > WIDEST {
        fail(format!(
            "a {side}×{side} board is too large to draw: {width} characters wide, at most {WIDEST}"
        ));
    }
    if let Some(block) = twin::blocks(&start).iter().find(|block| !block.is_legal()) {
        let (place, number) = (place(block.cells[0]), block.number);
        fail(format!("block {number} at {place} is not one L, J or T"));
    }
    let mut end = start.clone();
    Game { vanished: twin::play(&mut end), staying: twin::blocks(&end), start, end, cell_width }
}

pub fn explain(board: Board, out: &mut Writer) {
    let game = play(board);
    game.print_boards(out);

    let (vanished, staying) = (game.vanished.len(), game.staying.len());
    if vanished > 0 {
        writeln!(out, "\n{BOLD}Order of removal{BOLD:#}");
    }
    for (turn, block) in (1..).zip(&game.vanished) {
        let name = game.name(block.number);
        writeln!(out, "{turn:>3}. {name}: {}", game.how_it_goes(block));
    }
    if staying > 0 {
        writeln!(out, "\n{BOLD}What stays{BOLD:#}");
    }
    for block in &game.staying {
        let name = game.name(block.number);
        writeln!(out, "     {name}: {}", game.why_it_stays(block));
    }
    let all = vanished + staying;
    writeln!(out, "\n{BOLD}Blocks that vanish: {vanished} of {all}{BOLD:#}");
}

fn main() {
    explain(support::read_board().rows, &mut Writer::new(anstream::stdout()));
}
