//! A game by mail on the screen: saves the turn that is to be sent, and asks for passwords.
//!
//! Every window here has the title picture behind it, since the wrong player may be looking.

use core::fmt;

use super::handover::ask_with_no_default;
use crate::base::text::{Text, text};
use crate::base::wording::{capital, side_name};
use crate::media::gfx::Canvas;
use crate::media::scenes;
use crate::platform::storage;
use crate::ui::saves::{Playing, Savable};
use crate::ui::shell::{Backdrop, Dialog, Flow, Shell};
use crate::wargame::board::Side;
use crate::wargame::files::Password;
use crate::wargame::screens::help;
use crate::wargame::session::Session;

const LIMITS: &str = "\
Choose one that you use nowhere else. It cannot be recovered.\n\n\
It stops a look, not a cheat. The file is not encrypted, a player can load it again to try other \
orders, and whoever opens a side first chooses its password.";

/// The title picture, over a game that must not be seen.
struct Cover<'a>(&'a mut Session);

impl Backdrop for Cover<'_> {
    fn paint(&mut self, canvas: &mut Canvas) {
        scenes::title(canvas);
    }

    fn help(&mut self, shell: &mut Shell) -> Flow {
        help::mail(shell)
    }
}

impl Playing for Cover<'_> {
    fn game(&self) -> &dyn Savable {
        self.0
    }
}

/// Saves the turn that has just been played, if one has, and waits for the next player. Returns
/// whether a side was opened, or else the player wants to leave.
pub fn hand_over(shell: &mut Shell, session: &mut Session) -> Flow<bool> {
    let (side, has_played) = (session.game().side, !session.is_closed());
    session.close_sides();
    let (cover, name) = (&mut Cover(session), side_name(side));
    if cover.0.game().verdict.is_some() {
        return open_finished_game(shell, cover);
    }
    let advice = if has_played {
        text!("{}\n\nOpen is for {name} alone.", save_to_send(shell, cover, side)?)
    } else if cover.0.has_password(side) {
        text!("This game is played by mail, and {name}'s password opens it.")
    } else {
        text!("This game is played by mail. If you are {name}, open it and choose a password.")
    };
    let (title, buttons) = (text!("{name}'s turn"), ["\tO\tpen", "\tS\tave as", "\tL\teave"]);
    let offer = text!("{}.SAV", file_stem(cover.0, side));
    loop {
        let button = match has_played {
            true => ask_with_no_default(shell, cover, &title, &advice, &buttons)?,
            false => Dialog::new(&title, &advice, &buttons).run(shell, cover)?,
        };
        match button {
            0 if open(shell, cover, side)? => return Ok(true),
            0 => {}
            1 => _ = shell.save_as(cover, &offer)?,
            _ => return Ok(false),
        }
    }
}

/// Saves a game that has just ended, so that the other player can see how.
pub fn send_ending(shell: &mut Shell, session: &mut Session) -> Flow {
    let (other, cover) = (session.viewer().enemy(), &mut Cover(session));
    let advice = save_to_send(shell, cover, other)?;
    shell.tell(cover, "The game is over", &advice)
}

/// Before the replay of a finished game, offers to lift the fog with the other side's password.
pub fn offer_both_sides(shell: &mut Shell, session: &mut Session) -> Flow {
    let (other, cover) = (session.viewer().enemy(), &mut Cover(session));
    let question = text!(
        "The replay shows what your side saw. With {}'s password it shows everything.",
        side_name(other)
    );
    let buttons = ["\tB\toth sides", "\tM\ty side"];
    while (Dialog { focus: 1, ..Dialog::new("Replay", &question, &buttons) }).run(shell, cover)?
        == 0
        && !open(shell, cover, other)?
    {}
    Ok(())
}

fn open_finished_game(shell: &mut Shell, cover: &mut Cover) -> Flow<bool> {
    let question = "This game was played by mail. Which side is yours?";
    let mut dialog =
        Dialog::new("The game is over", question, &["\tB\tlue", "\tR\ted", "\tL\teave"]);
    while let Some(&side) = Side::BOTH.get(dialog.run(shell, cover)?) {
        if open(shell, cover, side)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Writes a new file, and returns what to tell the player.
fn save_to_send(shell: &mut Shell, cover: &mut Cover, to: Side) -> Flow<Text> {
    let file = storage::unused_name(shell.platform, &file_stem(cover.0, to), "SAV");
    // A failure of the autosave is told of when the player leaves.
    _ = shell.autosave(cover)?;
    let name = side_name(to);
    Ok(match shell.save(cover, &file, None)? {
        true => text!("Send \t{file}\t to {name}. It has just been saved in the current folder."),
        false => text!("The file for {name} is \tnot saved\t. Save as can use another drive."),
    })
}

/// Three letters for the game, then the turn and the side to send it to, such as `KQZ12R`.
fn file_stem(session: &Session, to: Side) -> Text {
    let game = session.game();
    // The seed decides where the armies start, so the name must not spell it out.
    let mixed = game.seed.wrapping_mul(0x9E37_79B1) >> 16;
    let letters = fmt::from_fn(|out| {
        [1, 26, 676]
            .iter()
            .try_for_each(|unit| write!(out, "{}", (b'A' + (mixed / unit % 26) as u8) as char))
    });
    match game.verdict {
        Some(_) => text!("{letters}END"),
        None => text!("{letters}{}{}", game.turn, &side_name(to)[..1]),
    }
}

/// Asks for a side's password, or for a new one if it has none. Returns whether the side is open.
fn open(shell: &mut Shell, cover: &mut Cover, side: Side) -> Flow<bool> {
    let title = &text!("{}'s password", side_name(side));
    let is_new = !cover.0.has_password(side);
    if is_new {
        shell.tell(cover, title, LIMITS)?;
    }
    while let Some(password) = ask_password(shell, cover, title)? {
        let fault = if !is_new {
            if cover.0.give_password(side, &password) {
                return Ok(true);
            }
            text!("That is not {title}.")
        } else {
            let Some(again) = ask_password(shell, cover, "The same again")? else { break };
            if again == password {
                cover.0.choose_password(side, &password, shell.platform.micros());
                return Ok(true);
            }
            text!("The two differ. Choose the password once more.")
        };
        shell.tell(cover, title, &fault)?;
    }
    Ok(false)
}

fn ask_password(shell: &mut Shell, cover: &mut Cover, title: &str) -> Flow<Option<Password>> {
    while let Some(typed) = shell.enter_password(cover, title)? {
        match Password::parse(typed.as_bytes()) {
            Ok(password) => return Ok(Some(password)),
            Err(fault) => shell.tell(cover, title, &text!("{}.", capital(&fault)))?,
        }
    }
    Ok(None)
}
