//! Random positions that red has as good as won, but in which blue is hard to find or to get at.

extern crate std;

use std::boxed::Box;
use std::fmt::Write;
use std::string::String;
use std::vec;
use std::vec::Vec;

use super::TestMachine;
use crate::base::dice::{Random, Stream};
use crate::base::hex::Hex;
use crate::base::player::{Level, Player, Speed};
use crate::wargame::ai::Computer;
use crate::wargame::board::{Country, Map, Mobility, PathGrid, Reach, Side, Terrain};
use crate::wargame::files::write_map;
use crate::wargame::mapgen;
use crate::wargame::rules::classic::Army;
use crate::wargame::rules::config::Switches;
use crate::wargame::rules::game::{Game, Order, PathSearch, StartOptions, Verdict};
use crate::wargame::session::Setup;

/// The turns in which red should win.
pub const TURNS: u16 = 60;

/// What stands between red and the last of blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Fog,
    /// A strait, for red's engineers to bridge.
    Bridge,
    /// A strait, with air-mobile units and a city that they have yet to take.
    Flight,
    /// A strait, with neither until a city brings reinforcements.
    Wave,
    /// A neutral country from edge to edge, which may lean either way.
    Neutral,
    /// Fog, and a strait that red can bridge or fly over.
    FoggedStrait,
    FoggedNeutral,
}

impl Obstacle {
    pub const ALL: [Self; 7] = {
        use Obstacle::*;
        [Fog, Bridge, Flight, Wave, Neutral, FoggedStrait, FoggedNeutral]
    };

    fn switches(self) -> Switches {
        match self {
            Self::Bridge | Self::Flight | Self::Wave => Switches::empty(),
            Self::Fog | Self::FoggedStrait => Switches::SIGHT,
            Self::Neutral => Switches::POLITICS,
            Self::FoggedNeutral => Switches::POLITICS | Switches::SIGHT,
        }
    }

    /// What red has besides its usual units.
    fn means(self) -> &'static [&'static str] {
        match self {
            Self::Bridge => &["engineers"],
            Self::Flight => &["airassault", "airassault", "airborne"],
            Self::FoggedStrait => &["engineers", "airassault"],
            Self::Neutral | Self::FoggedNeutral => &["armor", "artillery"],
            Self::Fog | Self::Wave => &[],
        }
    }
}

/// A position, as the text of its files.
pub struct Endgame {
    pub map: String,
    pub army: String,
    switches: Switches,
    seed: u32,
}

impl Endgame {
    /// A generated map of 28x20 to 44x32 hexes. Red has six units or more in the east, and blue has
    /// one to three weak ones anywhere on the land that lies beyond the obstacle.
    pub fn new(obstacle: Obstacle, seed: u32) -> Self {
        let mut random = Random::new(seed, Stream::Computer(obstacle as u32));
        let (mut map, mut paths) = (Box::new(Map::new()), Box::new(PathGrid::new()));
        let size = random.below(5) as u8;
        mapgen::generate(&mut map, 28 + 4 * size, 20 + 3 * size, seed, &mut paths);
        let west = map.width() / 3;
        let east = west + 1 + random.below(5) as i16;
        let row = map.height() / 2;
        // Whatever the generator made, both shores have land here and red has a city.
        let (city, shore) = (Hex::new(map.width() - 5, row), Hex::new(west - 1, row));
        for hex in (shore.col - 2..city.col).map(|col| Hex::new(col, row)) {
            map.set_terrain(hex, Terrain::Clear);
        }
        city.spiral(2).for_each(|hex| map.set_terrain(hex, Terrain::Clear));
        map.set_terrain(city, Terrain::City);
        let strip: Vec<_> = map.hexes().filter(|hex| (west..east).contains(&hex.col)).collect();
        if obstacle.switches().contains(Switches::POLITICS) {
            let (army, leaning) = (random.below(4) as u8, random.below(81) as i8 - 25);
            let mut country = Country { army, leaning, ..Country::default() };
            country.name.push_str("Between");
            map.countries.push(country);
            strip.iter().for_each(|&hex| map.set_country(hex, Some(0)));
        } else if obstacle != Obstacle::Fog {
            strip.iter().for_each(|&hex| map.set(hex, Terrain::Water, Default::default(), None));
        }

        let mut army = String::new();
        let mut muster =
            |side, kinds: &[&str], from: Hex, cols: (i16, i16), random: &mut Random| {
                paths.prepare(&map, Reach::unlimited(Mobility::Foot));
                paths.add_source(map.cell(from));
                paths.spread(None, u32::MAX);
                let is_site = |&hex: &Hex| {
                    paths.is_reached(map.cell(hex))
                        && (cols.0..cols.1).contains(&hex.col)
                        && !matches!(map.terrain(hex), Terrain::City | Terrain::Water)
                };
                let mut sites: Vec<_> = map.hexes().filter(is_site).collect();
                for kind in kinds.iter().take(sites.len()) {
                    let hex = sites.swap_remove(random.below(sites.len() as u32) as usize);
                    let strength = if side == "blue" { "2" } else { "" };
                    writeln!(army, "{side} {kind} {hex} {strength}")
                        .expect("a string takes any text");
                }
            };
        let blue = vec!["infantry"; 1 + random.below(3) as usize];
        let blue_edge = if obstacle == Obstacle::Fog { map.width() - 8 } else { west };
        muster("blue", &blue, shore, (0, blue_edge), &mut random);
        let usual = ["armor", "armor", "mechanized", "infantry", "marines", "artillery"];
        let red = [&usual, obstacle.means()].concat();
        muster("red", &red, city, (map.width() - 8, map.width()), &mut random);

        let mut text = String::new();
        write_map(&map, &mut text).expect("a string takes any text");
        Self { map: text, army, switches: obstacle.switches(), seed }
    }

    /// The turn in which a level destroys a blue that only passes, if it does within [`TURNS`].
    pub fn turn_finished(&self, level: Level) -> Option<u16> {
        let mut machine = TestMachine::shipped()
            .with_file("MAPFILE.DAT", self.map.as_str())
            .with_file("MAPUNITS.DAT", self.army.as_str());
        let setup = Setup { switches: self.switches, ..Setup::new([Player::Human; 2], self.seed) };
        let (mut game, mut army) = (Box::new(Game::new()), Army::new());
        let (mut paths, mut computer) = (Box::new(PathGrid::new()), Box::new(Computer::new()));
        setup.read(&mut machine, &mut game, &mut army).expect("the position is sound");
        let options = StartOptions { seed: self.seed, ..StartOptions::default() };
        game.start(&army, options, &mut paths).expect("both sides have units");
        let mut known = game.clone();
        while game.verdict.is_none() && game.turn <= TURNS {
            game.reveal_to(game.side, &mut known);
            let think = || computer.think(known.view(Side::Red), &mut paths, level, Speed::Slow);
            let order = match game.side {
                Side::Blue => Order::End,
                Side::Red => core::iter::repeat_with(think).find_map(|order| order)?,
            };
            let checked = game.check_order(&known, order, &mut PathSearch::exact(&mut paths));
            let (_, action) =
                checked.unwrap_or_else(|why| panic!("seed {}: {order:?}: {why}", self.seed));
            game.apply(action, &mut paths, &mut |_| {});
            while game.is_fighting() {
                game.fight(&mut |_| {});
            }
        }
        (game.verdict == Some(Verdict::Won(Side::Red))).then_some(game.turn)
    }
}
