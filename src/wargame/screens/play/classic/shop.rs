//! The list of units to buy, with what tells the types apart.

use super::aiming;
use super::lists::{ListWindow, choose, draw_type};
use crate::base::text::{Text, text};
use crate::media::gfx::colour::{ACCENT, TEXT, TEXT_DIM, TEXT_OFF};
use crate::media::gfx::{Canvas, Rect, Style};
use crate::ui::shell::{Flow, Shell};
use crate::wargame::board::{Traits, UnitType};
use crate::wargame::rules::advanced::Verb;
use crate::wargame::rules::config::Switches;
use crate::wargame::rules::game::View;
use crate::wargame::screens::play::map_screen::MapScreen;

/// Where each column ends, and its heading.
const COLUMNS: [(i32, &str); 5] =
    [(77, "Str"), (93, "Att"), (117, "Move"), (182, "Special"), (206, "Price")];

pub fn buy_units(screen: &mut MapScreen, shell: &mut Shell) -> Flow {
    let view = screen.game.view();
    let text = text!(
        "You have \t{}\t points, and get {} a turn. A new unit comes to a city of yours, or at first to your zone.",
        view.points(),
        view.income()
    );
    let content = ListWindow {
        title: "Buy units",
        text: &text,
        button: "\tB\tuy",
        count: view.rules().types().len(),
        headings: &COLUMNS,
        draw_row: draw_offer,
    };
    if let Some(kind) = choose(screen, shell, &content)? {
        aiming::begin(screen, shell, Verb::Buy.with(kind as u8, screen.selection.cursor()));
    }
    Ok(())
}

fn draw_offer(canvas: &mut Canvas, row: Rect, view: View, index: usize) {
    let kind = &view.rules().types()[index];
    let is_affordable = view.points() >= kind.price.into();
    let inks = if is_affordable { [TEXT, TEXT, TEXT, TEXT_DIM, ACCENT] } else { [TEXT_OFF; 5] };
    draw_type(canvas, row, view.side(), kind, inks[0]);
    let number = |figure: u8| Text::number(figure.into());
    let cells = [
        number(kind.strength),
        number(kind.strength * kind.attack),
        number(kind.movement),
        speciality(kind, view),
        number(kind.price),
    ];
    for ((cell, (end, _)), ink) in cells.iter().zip(COLUMNS).zip(inks) {
        canvas.text(row.x + end, row.y, cell, Style::new(ink).right());
    }
}

/// The main thing that sets a type apart under the rules in play, beyond its figures.
fn speciality(kind: &UnitType, view: View) -> Text {
    let switches = view.switches();
    let sees_far = view.rules().types().iter().any(|other| other.sight < kind.sight);
    let has = |traits| kind.traits.contains(traits);
    Text::from(match () {
        () if has(Traits::FIGHTER) => "air, intercepts",
        () if has(Traits::BOMBER) => "air, strikes",
        () if kind.is_artillery() => return text!("fires {} hexes", kind.range),
        () if kind.is_air_mobile() => "flies from city",
        () if kind.is_engineer() && switches.contains(Switches::ENGINEERING) => "bridges, mines",
        () if kind.is_engineer() => "bridges",
        () if has(Traits::ANTI_TANK) => "x2 on tracked",
        () if has(Traits::FLAK) && switches.contains(Switches::AIRCRAFT) => "fires at air",
        () if sees_far && switches.contains(Switches::SIGHT) => {
            return text!("sees {} hexes", kind.sight);
        }
        () if has(Traits::TRACKED) => "tracked",
        () => "",
    })
}
