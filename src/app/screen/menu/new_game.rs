//! The form that chooses the players, the handicap, the turn limit and the rules of a new wargame.

use super::{Destination, MainMenu, Title, play_or_report};
use crate::app::last_choices::LastChoices;
use crate::base::player::Player;
use crate::ui::settings::{SWITCH, Settings};
use crate::ui::shell::{Dialog, Flow, Shell, Stepper};
use crate::wargame::files::Scenario;
use crate::wargame::rules::config::{Ruleset, Switches};
use crate::wargame::rules::game::MAX_TURNS;
use crate::wargame::screens::players::{chosen_players, player_steppers};
use crate::wargame::session::Setup;

/// In the order of the switches.
const RULES: [(&str, &str); Switches::NAMES.len()] = [
    ("Line of sight", "You see only what your units see, and so does the computer."),
    ("Supply", "Units far from your cities and roads weaken, and then starve."),
    ("Aircraft", "Fighters and bombers scout, strike and fly cover. Flak fires back."),
    ("More unit types", "Recon, anti-tank and anti-aircraft units join the armies."),
    ("Rough going", "Armor and mechanized units are slow and weak in woods and mountains."),
    ("Engineering", "Engineers blow bridges, and lay and clear minefields."),
    ("Split and merge", "Divide a unit in two, or join two of one type."),
    ("Choose your army", "Buy and place your own units. Cities pay for reinforcements."),
    ("Countries and politics", "Neutral countries can be won over, or provoked."),
    ("Objectives", "Named cities decide the game, at a turn limit."),
];

fn ask_switches(shell: &mut Shell, mut behind: Title, switches: Switches) -> Flow<Switches> {
    let mut steppers: [Stepper; RULES.len()] = core::array::from_fn(|index| {
        let is_on = switches.contains(Switches::nth(index));
        Stepper::choice(RULES[index].0, is_on.into(), &SWITCH).noted(RULES[index].1)
    });
    let form = Dialog::new("Advanced rules", "", &["\tO\tK", "\tC\tancel"]);
    let button = Dialog { steppers: &mut steppers, ..form }.run(shell, &mut behind)?;
    let chosen = (0..steppers.len()).filter(|&index| steppers[index].value == 1).map(Switches::nth);
    Ok(if button == 0 { chosen.collect() } else { switches })
}

/// Lets the player change a set-up. Returns whether to start it.
fn ask_terms(shell: &mut Shell, mut behind: Title, title: &str, setup: &mut Setup) -> Flow<bool> {
    loop {
        let [blue, red] = player_steppers(setup.players);
        let extra = Stepper::number("Computer's extra units", setup.handicap.into(), -90..=300);
        let turns = setup.turn_limit.unwrap_or(0).into();
        let limit = Stepper::number("Turn limit", turns, 0..=MAX_TURNS.into());
        let sets = [Switches::empty(), Switches::all(), setup.switches];
        let set = sets.iter().position(|&set| set == setup.switches).unwrap_or(0);
        let allows_switches = setup.ruleset.allows_switches();
        let rules = match allows_switches {
            false => Stepper::choice("Tight ground", setup.ruleset as usize - 1, &SWITCH)
                .noted("Woods, mountains and bridges block squares, and squeeze a formation."),
            true => {
                Stepper::choice("Rules", set, &["Classic", "Advanced", "A mix"][..set.max(1) + 1])
                    .noted(
                        "The game of 1995, or ten more rules. The Rules button picks among them.",
                    )
            }
        };
        let mut steppers = [
            blue,
            red,
            Stepper { step: 5, unit: "%", ..extra }
                .noted("Against a human, its army is this much larger, or smaller."),
            Stepper { names: &["none"], ..limit }
                .noted("At the limit the higher score wins: strength, plus 10 for each city."),
            rules,
        ];
        let buttons: &[&str] = match allows_switches {
            false => &["\tS\ttart", "\tC\tancel"],
            true => &["\tS\ttart", "\tR\tules", "\tC\tancel"],
        };
        let form = Dialog::new(title, "", buttons);
        let button = Dialog { steppers: &mut steppers, ..form }.run(shell, &mut behind)?;
        setup.players = chosen_players(&steppers);
        setup.handicap = steppers[2].value as i16;
        setup.turn_limit = Some(steppers[3].value as u16).filter(|&limit| limit > 0);
        if !allows_switches {
            setup.ruleset = [Ruleset::Legions, Ruleset::TightLegions][steppers[4].value as usize];
            return Ok(button == 0);
        }
        setup.switches = sets[steppers[4].value as usize];
        if button != 1 {
            return Ok(button == 0);
        }
        setup.switches = ask_switches(shell, behind, setup.switches)?;
    }
}

impl MainMenu<'_> {
    pub(super) fn new_game(&mut self, shell: &mut Shell) -> Flow<Destination> {
        let LastChoices { players, handicap, turn_limit, switches } = self.last_choices;
        let mut setup = Setup { handicap, turn_limit, switches, ..Setup::new(players, 0) };
        if !ask_terms(shell, Title::Main, "New game", &mut setup)? {
            return Ok(Destination::Title);
        }
        let Setup { players, handicap, turn_limit, switches, .. } = setup;
        self.last_choices = LastChoices { players, handicap, turn_limit, switches };
        // Remembering them is only a convenience, so a read-only disk needs no message.
        _ = shell
            .change_settings(Settings { extra_lines: self.last_choices.lines(), ..shell.settings });
        self.start(shell, Title::Main, setup)
    }

    /// Offers the scenario's own side against the usual opponent. Cancelling goes `back`.
    pub(super) fn offer_scenario(
        &mut self,
        shell: &mut Shell,
        scenario: &Scenario,
        back: Destination,
    ) -> Flow<Destination> {
        let usual = self.last_choices.players.into_iter().find(|&player| player != Player::Human);
        let mut players = [usual.unwrap_or(LastChoices::DEFAULT.players[1]); 2];
        players[scenario.side as usize] = Player::Human;
        let mut setup = Setup::new(players, 0).playing(scenario);
        if ask_terms(shell, Title::behind(back), "Who plays?", &mut setup)? {
            self.start(shell, Title::behind(back), setup)
        } else {
            Ok(back)
        }
    }

    fn start(&mut self, shell: &mut Shell, behind: Title, mut setup: Setup) -> Flow<Destination> {
        setup.seed = shell.platform.micros();
        if !setup.players.contains(&Player::Human) {
            setup.handicap = 0;
        }
        let outcome = self.session.start_noting(shell.platform, &setup, &mut shell.faults);
        play_or_report(shell, behind, outcome)
    }
}
