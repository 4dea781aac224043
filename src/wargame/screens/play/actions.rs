//! The menu of orders other than moving and attacking.

use arrayvec::ArrayVec;

use super::legions::LegionsCommand;
use super::map_screen::MapScreen;
use super::selection::can_bridge;
use super::{Command, legions};
use crate::ui::shell::{Flow, Menu, Shell};
use crate::wargame::board::UnitId;
use crate::wargame::rules::advanced::{Shape, Verb};
use crate::wargame::rules::config::Switches;
use crate::wargame::rules::game::{Phase, View};
use crate::wargame::screens::paint::MAP;

const OFFERS: [(&str, Command); 21] = [
    ("Turn to \tf\tace|F", Command::Legions(LegionsCommand::Face)),
    ("\tV\tiew the formation|V", Command::Legions(LegionsCommand::Inspect)),
    ("\tH\tire a design|Y", Command::Legions(LegionsCommand::Hire)),
    ("\tD\traw up and hire|D", Command::Legions(LegionsCommand::DesignAndHire)),
    ("\tB\tuild a bridge|B", Command::Bridge),
    ("Bl\to\tw a bridge", Command::Advanced(Verb::Blow)),
    ("Lay \tm\tines", Command::Advanced(Verb::Mine)),
    ("\tC\tlear mines", Command::Advanced(Verb::Clear)),
    ("\tS\tplit", Command::Advanced(Verb::Split)),
    ("Mer\tg\te", Command::Advanced(Verb::Merge)),
    ("\tS\tell this unit", Command::Advanced(Verb::Sell)),
    ("\tL\teave it as it is|Space", Command::Hold),
    ("H\ti\tnt|I", Command::Hint),
    ("Air \tw\tings|W", Command::Wings),
    ("Bu\ty\t units|Y", Command::Buy),
    ("Spend the r\te\tst for me|E", Command::Advanced(Verb::AutoBuy)),
    ("A\tr\trange them for me|R", Command::Advanced(Verb::AutoPlace)),
    ("Sell them \ta\tll", Command::Advanced(Verb::SellAll)),
    ("\tD\tiplomacy|D", Command::Diplomacy),
    ("Supply o\tv\terlay|V", Command::Supply),
    ("End the whole \tt\turn|F9", Command::EndTurn),
];

/// Lets the player choose among the orders that are possible now.
pub fn choose(screen: &mut MapScreen, shell: &mut Shell) -> Flow<Option<Command>> {
    let (view, selected) = (screen.game.view(), screen.selection.unit());
    let offers: ArrayVec<_, 16> =
        OFFERS.into_iter().filter(|offer| is_offered(view, selected, offer.1)).collect();
    let items: ArrayVec<&str, 16> = offers.iter().map(|offer| offer.0).collect();
    let chosen = Menu { place: MAP, ..Menu::new("Orders", &items) }.run(shell, screen)?;
    Ok(chosen.map(|item| offers[item].1))
}

fn is_offered(view: View, selected: Option<UnitId>, command: Command) -> bool {
    let switches = view.switches();
    let fits =
        |verb: Verb| switches.contains(verb.switch()) && verb.phases().contains(&view.phase());
    let is_engineer = |id| view.rules()[view.board()[id].kind].is_engineer();
    match command {
        Command::Bridge => selected.is_some_and(|id| can_bridge(view, id)),
        Command::Advanced(verb) if verb.shape() == Shape::Nothing => fits(verb),
        Command::Advanced(verb) => {
            fits(verb)
                && selected
                    .is_some_and(|id| verb.switch() != Switches::ENGINEERING || is_engineer(id))
        }
        Command::Legions(command) => legions::is_offered(view, selected, command),
        Command::Wings => switches.contains(Switches::AIRCRAFT),
        Command::Buy => fits(Verb::Buy),
        Command::Diplomacy => !view.map().countries.is_empty(),
        Command::Supply => switches.contains(Switches::SUPPLY),
        Command::EndTurn => selected.is_none() && view.phase() != Phase::Deploy,
        _ => selected.is_some() && view.phase() != Phase::Deploy,
    }
}
