//! The help pages of a siege.

use crate::ui::help::{Body, Page};

pub const PAGES: &[Page] =
    &[SIEGE, MACHINES, Page { title: "Keys in a siege", body: Body::Keys(KEYS) }];

pub const SIEGE: Page = Page { title: "A siege", body: Body::Prose(SIEGE_TEXT) };
pub const MACHINES: Page = Page { title: "Towers and machines", body: Body::Prose(MACHINES_TEXT) };

const SIEGE_TEXT: &str = "\
The attacker, on the left, must destroy every defender before the last round ends.

Stacks act one by one, the fastest first. Yours has a \tyellow\t ring and count. Pick a \tlight\t \
hex to move there, or a stack on a \tred\t one to attack it. Whoever survives a blow strikes back, \
most stacks once a round.

\tW\tait puts the stack's turn off to the end of the round. \tD\tefend spares it a third of all \
damage until it next acts. You may \tC\tast one spell a round, and the stack still acts.

\tWalkers\t need a breach, though the gate opens for defenders. \tFlyers\t cross the wall. \
\tShooters\t do half damage from far away, and half from outside over the wall. With an enemy next \
to them they can only strike.

If in doubt ask for a H\ti\tnt, or let \tA\tuto fight for you.";

const MACHINES_TEXT: &str = "\
Machines choose for themselves, by ordered rules. Point at one to read the rule that decided its \
last choice, or open the \tL\tog.

The \tkeep\t and the two \tturrets\t shoot first in each round. The \tcatapult\t answers: it opens \
a breach for waiting walkers, or silences a tower. The number on a part of the fortress is the \
hits that it can still take.

A \tballista\t shoots at enemies in its range. A \ttent\t heals wounds and lifts curses. With a \
\tcart\t, shooters never run out of shots.

\tBasic\t towers take clones, then shooters, flyers and walkers. \tAdvanced\t ones look at what \
each can do next round. \tExpert\t ones plan their shots together.";

const KEYS: &[(&str, &str)] = &[
    ("Arrows", "Move the cursor"),
    ("Tab, T", "The next target"),
    ("Enter, click", "Move, attack, or aim a spell"),
    ("W   D   C", "Wait, defend, cast a spell"),
    ("I", "A hint; a second time follows it"),
    ("A", "Hand the rest of the siege to the computer"),
    ("R", "Withdraw, if you are the attacker"),
    ("L", "The log, with the rule of each shot and heal"),
    ("S  +  -  P", "Sound on or off; a faster or slower show; pause it"),
    ("F2   F3", "Quick save; quick load"),
    ("Esc, M", "Put a spell down; the menu, to save or leave"),
];
