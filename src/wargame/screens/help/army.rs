//! Help for the orders that save work, which every set of rules has.

use crate::ui::help::{Body, Page};

pub const fn page<D>() -> Page<D> {
    Page { title: "Commanding an army", body: Body::Prose(TEXT) }
}

const TEXT: &str = "\
\tMarch.\t Pick a unit and a far hex. The numbers on the way count the turns. It goes on as each \
move phase ends, or at once with \tJ\t, until it arrives, is attacked or meets an enemy.\n\n\
\tGroup.\t Drag a box round some units, or stretch one with \tF7\t and the arrows. F7 twice takes \
all idle units. Pick a unit to add or drop it, and any other hex to send them. \tT\t finds cities \
and enemies.\n\n\
\tSleep.\t The \tfull stop\t leaves a unit be, until an enemy comes within 3 hexes or attacks it.\n\n\
\tAttack.\t In the target phase, pick an enemy or press \tT\t: the units in range are offered. Pick \
one to leave it out (\tTab\t finds them), and the enemy again to attack.\n\n\
\tF8\t has the computer order your idle units. \tF9\t ends the whole turn. \tA\t lists all of these.";
