//! Help for the replay and for play by mail, which are the same under all rules.

use crate::ui::help::{Body, Page};

pub const MAIL_PAGES: &[Page] = &[mail()];

pub const fn replay<D>() -> Page<D> {
    Page { title: "The replay", body: Body::Prose(REPLAY) }
}

pub const fn mail<D>() -> Page<D> {
    Page { title: "By mail", body: Body::Prose(MAIL) }
}

const REPLAY: &str = "\
The menu replays the last turn, or the whole game. Until the game is over, you see only what your \
side saw.\n\n\
\tP\t plays and pauses. \t+\t and \t-\t set the pace, and any other key skips a turn.\n\
\tN\t gives the next order. Each battle then waits, with its odds and its die.\n\
\tB\t goes back one order.\n\
\t<\t and \t>\t go to the opening of the turn before, or the next.\n\
\tT\t jumps to any turn. The first long jump takes a while on a slow PC.\n\
\tEsc\t leaves. The panel has buttons for these.\n\n\
Every save holds the whole replay. While a very long game is open, the start of its replay is kept in \
BWREPLAY.TMP. If the disk has no room for it the game says so, and goes on unharmed.";

const MAIL: &str = "\
Turn on \tBy mail\t in New game. Each player chooses a password on their first turn. Capitals and \
spaces in it do not count, and a forgotten one cannot be recovered.\n\n\
As your turn ends, the game saves a file and names it. Send that. The other player loads it, gives \
their password, and can watch what they could see of your turn. In Legions the computer defends a fort \
for whoever is away.\n\n\
\tA password stops\t this program from showing or playing your side for anyone else, even after the \
game has ended.\n\n\
\tIt does not stop\t a cheat. The file is not encrypted, so another program can read it, or guess at \
the password: use one that you use nowhere else. A player can load a turn again, and try other orders \
against the same dice. Whoever opens a side first chooses its password, so Blue could look at Red's \
starting position in a copy.";
