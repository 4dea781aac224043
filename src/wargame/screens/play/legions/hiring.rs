//! Hiring a formation in Legions.

use crate::base::hex::Hex;
use crate::base::text::text;
use crate::ui::shell::{Flow, Shell};
use crate::wargame::battles::formation::Design;
use crate::wargame::board::Side;
use crate::wargame::rules::game::{Order, Phase, View};
use crate::wargame::rules::legions as rules;
use crate::wargame::rules::legions::{drafting, hiring_hex};
use crate::wargame::screens::legions::formation;
use crate::wargame::screens::play::map_screen::MapScreen;
use crate::wargame::screens::play::orders::give;

/// Added to the distance of a city that cannot hire, so that any that can comes first.
const UNUSABLE_CITY_PENALTY: u16 = 1000;

/// Lets the player hire one of the catalog's designs.
#[inline(never)] // Keeps its copy of the catalog off its callers' stack.
pub fn hire_listed(screen: &mut MapScreen, shell: &mut Shell) -> Flow {
    let Some(at) = choose_city(screen, shell) else { return Ok(()) };
    let (state, side) = (screen.game.view().legions(), screen.game.viewer());
    // A copy, because the screen that holds the catalog is lent out as the backdrop.
    let (catalog, gold) = (&{ state.catalog }, state.gold[side as usize]);
    let is_affordable = |design: &Design| design.formation.price(catalog) <= gold.into();
    let Some(first) = catalog.designs.iter().position(is_affordable) else {
        screen
            .top_line
            .notify(text!("\t{gold}\t gold buys no design. \tD\t draws up a smaller one."));
        return Ok(());
    };
    let title = text!("Hire at {at}, for up to {gold} gold");
    let picked =
        formation::pick_design(shell, screen, catalog, side, &title, (first, gold.into()))?;
    screen.invalidate();
    if let Some(design) = picked {
        give(screen, shell, Order::Legions(rules::Order::Hire { design: Some(design as u8), at }));
    }
    Ok(())
}

/// Opens the formation designer, and hires what the player draws up there.
pub fn design_and_hire(screen: &mut MapScreen, shell: &mut Shell) -> Flow {
    let Some(at) = choose_city(screen, shell) else { return Ok(()) };
    let (state, side) = (screen.game.view().legions(), screen.game.viewer());
    let start = Design { formation: state.drafts[side as usize], ..Design::NONE };
    let gold = Some(state.gold[side as usize].into());
    let design = formation::edit(shell, &state.catalog, side, &start, gold)?;
    let orders = design.map(|design| drafting(&state.catalog, &design.formation));
    screen.invalidate();
    if let Some(orders) = orders {
        for order in orders.into_iter().chain([rules::Order::Hire { design: None, at }]) {
            give(screen, shell, Order::Legions(order));
        }
    }
    Ok(())
}

/// The city to hire in. If the player cannot hire now, this says why.
fn choose_city(screen: &mut MapScreen, shell: &mut Shell) -> Option<Hex> {
    let (view, side) = (screen.game.view(), screen.game.viewer());
    let city = nearest_city(view, side, screen.selection.cursor());
    if view.phase() != Phase::Move {
        screen.top_line.refuse(shell, &"formations are hired in the move phase");
    } else if let Err(refusal) = hiring_hex(view.known(), side, city) {
        screen.top_line.refuse(shell, &refusal);
    } else {
        return Some(city);
    }
    None
}

/// The side's city under the cursor, or else its nearest that can hire.
fn nearest_city(view: View, side: Side, cursor: Hex) -> Hex {
    let map = view.map();
    let own = map.cities().filter(|&city| map.ground(city).owner() == Some(side));
    let nearest = own.map(|city| map.hex(city)).min_by_key(|&city| {
        let is_unusable = city != cursor && hiring_hex(view.known(), side, city).is_err();
        city.distance(cursor) + UNUSABLE_CITY_PENALTY * u16::from(is_unusable)
    });
    nearest.unwrap_or(cursor)
}
