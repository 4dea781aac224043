//! Neutral countries. Each leans toward a side, grants it passage, and at last joins it; or it
//! joins the enemy of whoever crosses its border without passage. Its army appears when it joins.

use super::{AdvancedEvent, AdvancedOrder, Checked, Events, Topic, fog, require, setup};
use crate::base::hex::Hex;
use crate::wargame::board::{Cell, MAX_COUNTRIES, Map, PathGrid, Side, Terrain};
use crate::wargame::rules::classic::{self, Casualty, UnplacedUnits};
use crate::wargame::rules::config::Tunable;
use crate::wargame::rules::game::{Game, Phase, Refusal};

/// A country's present relations with the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stance {
    /// Toward blue if above zero, from -100 to 100.
    pub leaning: i8,
    /// Once granted, it is never taken back.
    pub passage: [bool; 2],
    /// Whether the side to play has courted it in this turn.
    pub is_courted: bool,
    pub ally: Option<Side>,
    /// Where its army appears.
    pub capital: Hex,
}

impl Stance {
    pub const NEUTRAL: Self = Self {
        leaning: 0,
        passage: [false; 2],
        is_courted: false,
        ally: None,
        capital: Hex::new(0, 0),
    };

    pub const fn leaning_to(&self, side: Side) -> i8 {
        if matches!(side, Side::Blue) { self.leaning } else { -self.leaning }
    }

    fn tilt(&mut self, side: Side, by: u8) {
        let by = if side == Side::Blue { i16::from(by) } else { -i16::from(by) };
        self.leaning = (i16::from(self.leaning) + by).clamp(-100, 100) as i8;
    }
}

/// The countries that are still neutral.
pub fn neutrals(game: &Game) -> impl Iterator<Item = usize> + use<> {
    let (stances, count) = (game.advanced().stances, game.board.map.countries.len());
    (0..count).filter(move |&country| stances[country].ally.is_none())
}

pub fn set_up(game: &mut Game) {
    let map = &game.board.map;
    for country in 0..map.countries.len() {
        let stance = &mut game.extra.advanced_mut().stances[country];
        let best = map.land_of(country).max_by_key(|&cell| {
            (map.ground(cell).terrain() == Terrain::City, map.ground(cell).is_land())
        });
        stance.capital = best.map_or(map.centre(), |cell| map.hex(cell));
        stance.leaning = map.countries[country].leaning;
    }
    close_borders(game);
}

/// A country gives passage to any side that starts with a unit inside it.
pub fn grant_starting_passage(game: &mut Game) {
    for (_, unit) in game.board.units() {
        if let Some(country) = game.board.map.country(unit.cell()) {
            game.extra.advanced_mut().stances[country].passage[unit.side as usize] = true;
        }
    }
}

/// Marks the ground that the side to play may not enter, so that paths keep out of it. In battle,
/// either side may fall back into a country that has given passage to one of them.
pub fn close_borders(game: &mut Game) {
    let is_walking = !matches!(game.phase, Phase::Target | Phase::Combat);
    let closed = neutrals(game).fold(0, |bits, country| {
        let passage = game.advanced().stances[country].passage;
        let is_open =
            if is_walking { passage[game.side as usize] } else { passage.contains(&true) };
        bits | u8::from(!is_open) << country
    });
    if game.advanced().closed != closed {
        game.extra.advanced_mut().closed = closed;
        game.board.map.close_countries(closed);
    }
}

/// Lets a search end in closed ground: the whole of a country, or one minefield.
pub fn open_way(map: &Map, goal: Cell, paths: &mut PathGrid) {
    paths.open(goal);
    if let Some(country) = map.country(goal) {
        map.land_of(country).for_each(|cell| paths.open(cell));
    }
}

/// The country that the side to play would offend by entering a cell.
pub fn closed_country(game: &Game, cell: Cell) -> Option<usize> {
    game.board.map.country(cell).filter(|country| game.advanced().closed >> country & 1 != 0)
}

/// The bit of the [`closed_country`] at a cell, or zero if there is none.
pub fn trespass(game: &Game, cell: Cell) -> u8 {
    closed_country(game, cell).map_or(0, |country| 1 << country)
}

pub fn join_enemy(game: &mut Game, countries: u8) {
    for country in (0..MAX_COUNTRIES).filter(|country| countries >> country & 1 != 0) {
        take_sides(game, country, game.side.enemy());
    }
}

/// Places the armies of the countries that [`join_enemy`] has moved. Call it once the intruder
/// stands on its hex.
pub fn declare_war(game: &mut Game, countries: u8, events: Events) {
    for country in (0..MAX_COUNTRIES).filter(|country| countries >> country & 1 != 0) {
        raise_army(game, country, game.side.enemy(), events);
    }
}

/// Dissolves the border. A city goes to the ally, or to whoever stands in it.
fn take_sides(game: &mut Game, country: usize, ally: Side) {
    game.extra.advanced_mut().stances[country].ally = Some(ally);
    close_borders(game);
    for cell in (0..game.board.map.cell_count() as u16).map(Cell) {
        if game.board.map.country(cell) == Some(country) {
            let (hex, holder) = (game.board.map.hex(cell), game.board.occupant(cell));
            let owner = holder.map_or(ally, |id| game.board[id].side);
            game.board.map.set_country(hex, None);
            game.board.map.set_owner(hex, Some(owner));
            if game.board.map.terrain(hex) == Terrain::City {
                fog::uncover(game, owner, hex, 1);
            }
        }
    }
}

fn raise_army(game: &mut Game, country: usize, side: Side, events: Events) {
    let (capital, count) =
        (game.advanced().stances[country].capital, game.board.map.countries[country].army);
    Topic::Joined.at(side, capital).of(country as u8, count.into()).tell(events);
    for place in 0..count {
        let kind = setup::standard_type(&game.rules, place, count);
        let Some(id) = classic::arrive(&mut game.board, &game.rules, side, kind, capital) else {
            let unplaced = UnplacedUnits::of(&game.board, side, capital, count - place);
            return AdvancedEvent::of_unplaced(side, unplaced).tell(events);
        };
        fog::look_from(game, game.board[id].hex());
    }
}

pub fn check(game: &Game, order: AdvancedOrder) -> Checked {
    let country = neutrals(game).find(|&country| country == usize::from(order.number));
    let country = country.ok_or(Refusal::Rule("that is not a neutral country"))?;
    require(!game.advanced().stances[country].is_courted, "a country hears one envoy a turn")?;
    let price = game.rules.tuning[Tunable::CourtPrice];
    require(
        game.advanced().points[game.side as usize] >= price.into(),
        "too few points to send an envoy",
    )
}

pub fn apply(game: &mut Game, order: AdvancedOrder, events: Events) {
    let (side, state) = (game.side, game.extra.advanced_mut());
    let stance = &mut state.stances[usize::from(order.number)];
    state.points[side as usize] -= u16::from(game.rules.tuning[Tunable::CourtPrice]);
    stance.tilt(side, game.rules.tuning[Tunable::CourtTilt]);
    stance.is_courted = true;
    Topic::Courted.at(side, stance.capital).of(order.number, stance.leaning.into()).tell(events);
}

/// Each unit destroyed in battle tilts the neutral countries toward the side that destroyed it.
/// Both sides see battles, so this reveals nothing.
pub fn count_kills(game: &mut Game, casualties: &[Casualty]) {
    for casualty in casualties {
        if let Casualty::Eliminated { unit } = casualty {
            for country in neutrals(game) {
                game.extra.advanced_mut().stances[country]
                    .tilt(unit.side.enemy(), game.rules.tuning[Tunable::KillTilt]);
            }
        }
    }
}

/// A country decides as a side's turn opens, so the enemy has always had a turn to answer.
pub fn open_turn(game: &mut Game, events: Events) {
    let side = game.side;
    for country in neutrals(game) {
        let stance = &mut game.extra.advanced_mut().stances[country];
        let leans =
            |tunable| i16::from(stance.leaning_to(side)) >= game.rules.tuning[tunable].into();
        let (is_open, is_allied) = (leans(Tunable::Passage), leans(Tunable::Alliance));
        stance.is_courted = false;
        if is_open && !core::mem::replace(&mut stance.passage[side as usize], true) {
            Topic::Passage.at(side, stance.capital).of(country as u8, 0).tell(events);
        } else if is_allied {
            take_sides(game, country, side);
            raise_army(game, country, side, events);
        }
    }
    close_borders(game);
}
