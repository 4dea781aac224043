//! The advanced orders for which the player picks a hex.

use crate::base::hex::Hex;
use crate::ui::shell::{Flow, Shell};
use crate::wargame::board::{Side, TypeId};
use crate::wargame::rules::advanced::engineering::is_mined_against;
use crate::wargame::rules::advanced::{AdvancedOrder, Shape, Verb, purchase};
use crate::wargame::rules::game::{Order, Refusal};
use crate::wargame::screens::paint::Counter;
use crate::wargame::screens::play::map_screen::MapScreen;
use crate::wargame::screens::play::viewed_game::ViewedGame;
use crate::wargame::screens::play::{aim, orders, travel};

const FLIGHT_MILLIS: u32 = 400;

/// Waits for the order's hex with the cursor on the nearest that would do, or says why none would.
pub fn begin(screen: &mut MapScreen, shell: &mut Shell, order: AdvancedOrder) {
    let (cursor, mut nearest) = (screen.selection.cursor(), None::<Hex>);
    aim::for_each_allowed(&screen.game, order, &mut |hex| {
        nearest =
            nearest.filter(|near| near.distance(cursor) <= hex.distance(cursor)).or(Some(hex));
    });
    if let Some(hex) = nearest {
        screen.selection.set_aim(Some(order));
        screen.follow(hex);
        screen.select(screen.selection.unit().filter(|_| order.verb.shape() == Shape::TwoHexes));
    } else {
        screen.top_line.refuse(shell, &why_no_hex(&screen.game, order));
    }
}

/// Gives the order for the hex at the cursor. A wing is shown flying there first.
pub fn finish(screen: &mut MapScreen, shell: &mut Shell, order: AdvancedOrder) -> Flow {
    let view = screen.game.view();
    let order = aim::aimed_at(view, order, screen.selection.cursor());
    if order.verb.shape() == Shape::WingAndHex && view.allows(order).is_ok() {
        let wing = view.wings()[usize::from(order.number)];
        let counter =
            Counter::new(screen.game.viewer(), view.rules()[wing.kind].symbol, wing.strength);
        let path = &[order.at, wing.base];
        travel::animate(&mut screen.game, &mut screen.map, shell, counter, path, FLIGHT_MILLIS)?;
    }
    screen.selection.set_aim(None);
    screen.select(None);
    orders::give(screen, shell, Order::Advanced(order));
    Ok(())
}

/// The refusal for a hex that the player could have meant, or else that there is no such hex.
fn why_no_hex(game: &ViewedGame, order: AdvancedOrder) -> Refusal {
    let (view, board, known) = (game.view(), game.view().board(), game.view().known());
    let kind_at = |hex| board.unit_at(hex).map(|id| (board[id].side, board[id].kind));
    let is_wing = || view.rules()[TypeId(order.number)].is_aircraft();
    let mut refusal = None;
    aim::for_each_candidate(game, order, &mut |at| {
        let (ground, unit) = (board.map.ground_at(at), board.unit_at(at));
        let is_own_city = ground.owner() == Some(game.viewer());
        let is_meant = match order.verb {
            Verb::Split => unit.is_none(),
            Verb::Merge => at != order.from && kind_at(at) == kind_at(order.from),
            Verb::Blow => !ground.is_land() && ground.has_road(),
            Verb::Clear => Side::BOTH.into_iter().any(|side| is_mined_against(known, side, at)),
            Verb::Strike => board.units().any(|(_, attacker)| attacker.target == unit),
            Verb::Rebase => is_own_city && at != order.at,
            Verb::Buy if is_wing() => is_own_city,
            Verb::Buy => unit.is_none() && ground.is_open_land(),
            _ => true,
        };
        if is_meant && refusal.is_none() {
            refusal = view.allows(aim::aimed_at(view, order, at)).err();
        }
    });
    refusal.unwrap_or_else(|| match order.verb {
        verb if !verb.phases().contains(&view.phase()) => Refusal::WrongPhase(verb.phases()[0]),
        Verb::Split => Refusal::Rule("every hex next to it is taken"),
        Verb::Merge => Refusal::Rule("no unit of its type is next to it"),
        Verb::Blow => Refusal::Rule("there is no bridge next to the engineers"),
        Verb::Clear => Refusal::Rule("no minefield is known next to the engineers"),
        Verb::Strike => Refusal::Rule("a strike joins a battle; give a unit a target first"),
        Verb::Buy if !is_wing() => Refusal::Rule(purchase::why_no_site(known)),
        _ => Refusal::Rule("you own no city that could be its new base"),
    })
}
