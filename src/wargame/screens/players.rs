//! Choosing who plays each side, for a new game or in the middle of one.

use crate::base::player::Player;
use crate::ui::shell::{Backdrop, Dialog, Flow, Shell, Stepper};

const PLAYERS: [&str; 6] =
    ["Human", "1: Recruit", "2: Captain", "3: Major", "4: Colonel", "5: General"];

/// A row of a form for each side.
pub fn player_steppers(players: [Player; 2]) -> [Stepper<'static>; 2] {
    let stepper = |label, player: Player| {
        Stepper::choice(label, player.number().into(), &PLAYERS)
            .noted("A human, or the computer at a level from 1 to 5. Blue moves first.")
    };
    [stepper("Blue", players[0]), stepper("Red", players[1])]
}

/// The choices in a form that starts with [`player_steppers`].
pub fn chosen_players(steppers: &[Stepper]) -> [Player; 2] {
    [0, 1].map(|side| Player::numbered(steppers[side].value as u8))
}

/// Asks who is to go on with a game.
pub fn ask_players(
    shell: &mut Shell,
    behind: &mut dyn Backdrop,
    players: [Player; 2],
) -> Flow<[Player; 2]> {
    let mut steppers = player_steppers(players);
    let form = Dialog::new("Players", "", &["\tO\tK", "\tC\tancel"]);
    let button = Dialog { steppers: &mut steppers, ..form }.run(shell, behind)?;
    Ok(if button == 0 { chosen_players(&steppers) } else { players })
}
