//! Draws the board before and after its step, side by side, with births and deaths marked.

pub mod support;

use anstyle::{AnsiColor, Style};
use common::Writer;
use itertools::{Itertools, iproduct};
use support::twin::{self, Board};

/// Two such boards side by side fill a wide terminal.
const LONGEST_SIDE: usize = 40;
const BOLD: Style = Style::new().bold();

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Survives,
    Born,
    Lonely,
    Crowded,
    StaysDead,
}

impl Fate {
    fn symbol(self) -> String {
        let (symbol, style) = match self {
            Self::Survives => ('#', BOLD),
            Self::Born => ('+', AnsiColor::Green.on_default().bold()),
            Self::Lonely => ('-', AnsiColor::Yellow.on_default().bold()),
            Self::Crowded => ('x', AnsiColor::Red.on_default().bold()),
            Self::StaysDead => ('·', Style::new().dimmed()),
        };
        format!("{style}{symbol}{style:#}")
    }
}

fn fate(before: &Board, after: &Board, (r, c): (usize, usize)) -> Fate {
    match (before[r][c], after[r][c]) {
        (1, 1) => Fate::Survives,
        (0, 1) => Fate::Born,
        (1, 0) if twin::neighbours(before, r, c) < 2 => Fate::Lonely,
        (1, 0) => Fate::Crowded,
        _ => Fate::StaysDead,
    }
}

pub fn explain(before: Board, out: &mut Writer) {
    let (height, width) = (before.len(), before[0].len());
    if height.max(width) > LONGEST_SIDE {
        common::fail(format!(
            "a {height}×{width} board is too large to draw: the most is {LONGEST_SIDE}×{LONGEST_SIDE}"
        ));
    }
    let after = twin::step(&before);
    let fates = iproduct!(0..height, 0..width).map(|at| fate(&before, &after, at)).collect_vec();

    let drawn_width = 2 * width - 1;
    let pane = drawn_width.max("Before".len());
    writeln!(out, "{BOLD}{:pane$}     After{BOLD:#}", "Before");
    for (cells, fates) in before.iter().zip(fates.chunks(width)) {
        let as_it_was = |&cell| {
            if cell == 1 { Fate::Survives } else { Fate::StaysDead }
        };
        let old = cells.iter().map(as_it_was).map(Fate::symbol).join(" ");
        let new = fates.iter().map(|fate| fate.symbol()).join(" ");
        writeln!(out, "{old}{}  │  {new}", " ".repeat(pane - drawn_width));
    }

    writeln!(out);
    let count = |wanted| fates.iter().filter(|&&fate| fate == wanted).count();
    for (fate, meaning) in [
        (Fate::Survives, "still alive, with 2 or 3 neighbours"),
        (Fate::Born, "born, with exactly 3"),
        (Fate::Lonely, "died, with fewer than 2"),
        (Fate::Crowded, "died, with more than 3"),
    ] {
        writeln!(out, "{} {:>4}  {meaning}", fate.symbol(), count(fate));
    }
    let alive = |board: &Board| board.iter().flatten().sum::<i32>();
    writeln!(out, "\n{BOLD}Alive: {} before, {} after{BOLD:#}", alive(&before), alive(&after));
}

fn main() {
    explain(support::read_board().rows, &mut Writer::new(anstream::stdout()));
}
