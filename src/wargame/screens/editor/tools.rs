//! The tools, and what each does to a hex.

use super::draft::{flood, piece_at};
use super::history::Piece;
use super::{EditorScreen, Flow, Shell};
use crate::base::hex::{Direction, Hex};
use crate::base::text::{Text, text};
use crate::wargame::board::{MAX_STRENGTH, Map, Roads, Side, Terrain, TypeId};
use crate::wargame::rules::classic::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Paint(Terrain),
    /// One road section, in one hex.
    Section(Direction),
    /// Joins each hex to the one before.
    Road,
    EraseRoads,
    Unit,
    RemoveUnit,
    /// Gives land to a country, or takes it from any.
    Land(Option<u8>),
    Objective(u8),
    Fort,
}

/// How much [`Tool::Paint`] covers. The first three are numbered by their radius.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Small,
    Medium,
    Large,
    Fill,
}

/// All that the panel shows as chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kit {
    pub tool: Tool,
    pub brush: Brush,
    /// The terrain that was last in use.
    pub terrain: Terrain,
    pub piece: Piece,
}

impl Kit {
    pub fn new(rules: &Rules) -> Self {
        let piece =
            Piece { side: Side::Blue, kind: TypeId(0), strength: rules[TypeId(0)].strength };
        let terrain = Terrain::Woods;
        Self { tool: Tool::Paint(terrain), brush: Brush::Small, terrain, piece }
    }

    pub const fn take(&mut self, tool: Tool) {
        self.tool = tool;
        if let Tool::Paint(terrain) = tool {
            self.terrain = terrain;
        }
    }

    pub const fn take_brush(&mut self, brush: Brush) {
        self.brush = brush;
        if !matches!(
            (self.tool, brush),
            (Tool::Land(_), Brush::Small | Brush::Medium | Brush::Large)
        ) {
            self.tool = Tool::Paint(self.terrain);
        }
    }

    pub fn turn_type(&mut self, rules: &Rules, by: i8) {
        let place = (self.piece.kind.0 as i8 + by).rem_euclid(rules.types().len() as i8);
        let kind = TypeId(place as u8);
        self.take_piece(Piece { kind, strength: rules[kind].strength, ..self.piece });
    }

    pub fn strengthen(&mut self, by: i8) {
        let strength = self.piece.strength.saturating_add_signed(by).clamp(1, MAX_STRENGTH);
        self.take_piece(Piece { strength, ..self.piece });
    }

    pub const fn take_piece(&mut self, piece: Piece) {
        (self.tool, self.piece) = (Tool::Unit, piece);
    }

    /// How far around the cursor the tool reaches.
    pub const fn radius(&self) -> u16 {
        match (self.tool, self.brush) {
            (Tool::Paint(_) | Tool::Land(_), Brush::Medium | Brush::Large) => self.brush as u16,
            _ => 0,
        }
    }

    pub const fn fills(&self) -> bool {
        matches!((self.tool, self.brush), (Tool::Paint(_), Brush::Fill))
    }

    /// What a click on the map would do.
    pub fn hint(&self, rules: &Rules) -> Text {
        match self.tool {
            Tool::Paint(terrain) if self.fills() => {
                text!("Click an area to fill it with \t{}\t.", terrain.name())
            }
            Tool::Paint(terrain) => text!("Click or drag to paint \t{}\t.", terrain.name()),
            Tool::Section(side) => {
                text!("Click a hex to add its \t{}\t road.", SIDE_NAMES[side as usize])
            }
            Tool::Road => text!("Drag, or click hex after hex, to lay a \troad\t."),
            Tool::EraseRoads => text!("Click or drag to \terase roads\t."),
            Tool::Unit => {
                text!(
                    "Click to place \t{} {}\t.",
                    self.piece.side.name(),
                    rules[self.piece.kind].name
                )
            }
            Tool::Land(Some(_)) => text!("Click or drag to give the country \tland\t."),
            Tool::Land(None) => text!("Click or drag to \terase\t countries' land."),
            Tool::Fort => text!("Click a city to build or raze its \twalls\t."),
            Tool::Objective(value) => text!("Click a city to make it worth \t{value}\t."),
            Tool::RemoveUnit => text!("Click or drag to \tremove units\t."),
        }
    }
}

/// In the order of [`Direction::ALL`].
pub const SIDE_NAMES: [&str; 6] =
    ["north", "north-east", "south-east", "south", "south-west", "north-west"];

impl EditorScreen<'_> {
    /// Uses the tool at the cursor, as the start of a new step.
    pub fn touch_down(&mut self, shell: &mut Shell) -> Flow {
        self.draft.history.close_step();
        if self.kit.fills() {
            self.pen = super::Pen::Up;
            return self.fill(shell);
        }
        self.use_tool();
        Ok(())
    }

    /// Draws the cursor to a hex, using the tool on each hex of the straightest way there.
    pub fn stroke_to(&mut self, goal: Hex) {
        while self.cursor != goal {
            let gap = |hex: &Hex| {
                let (across, down) = (hex.col - goal.col, hex.half_rows() - goal.half_rows());
                3 * i32::from(across).pow(2) + i32::from(down).pow(2)
            };
            let around = Direction::ALL.into_iter().map(|side| self.cursor.neighbor(side));
            let on_map = around.filter(|&hex| self.draft.board.map.contains(hex));
            self.cursor = on_map.min_by_key(gap).unwrap_or(goal);
            self.use_tool();
        }
    }

    /// Takes up what is under the cursor: its unit if it has one, or else its terrain.
    pub fn pick_up(&mut self) {
        match piece_at(self.draft.board, self.cursor) {
            Some(piece) => self.kit.take_piece(piece),
            None => self.kit.take(Tool::Paint(self.draft.board.map.terrain(self.cursor))),
        }
    }

    fn use_tool(&mut self) {
        let (draft, hex) = (&mut self.draft, self.cursor);
        let road_end = self.road_end.take();
        match self.kit.tool {
            Tool::Paint(terrain) => {
                for hex in hex.spiral(self.kit.radius()) {
                    if draft.board.map.contains(hex) {
                        draft.paint(hex, terrain);
                    }
                }
            }
            Tool::Section(side) => draft.add_section(hex, side),
            Tool::Road => {
                let leads_back = |&side: &Direction| Some(hex.neighbor(side)) == road_end;
                if let Some(side) = Direction::ALL.into_iter().find(leads_back) {
                    draft.add_section(hex.neighbor(side), side.opposite());
                    draft.add_section(hex, side);
                }
                self.road_end = Some(hex);
            }
            Tool::EraseRoads => draft.set_roads(hex, Roads::NONE),
            Tool::Unit => self.place_unit(),
            Tool::RemoveUnit => draft.lift(hex),
            Tool::Land(country) => {
                for hex in hex.spiral(self.kit.radius()) {
                    if draft.board.map.contains(hex) {
                        draft.set_land(hex, country);
                    }
                }
            }
            Tool::Objective(value) if draft.board.map.terrain(hex) == Terrain::City => {
                draft.set_objective(hex, value)
            }
            Tool::Fort => {
                let is_city = draft.board.map.terrain(hex) == Terrain::City;
                if !(is_city || draft.board.map.forts.contains(&hex)) || !draft.toggle_fort(hex) {
                    self.notice = text!("A map has up to 16 forts, each a \tcity\t.");
                }
            }
            Tool::Objective(_) => self.notice = text!("An objective is a \tcity\t."),
        }
    }

    fn place_unit(&mut self) {
        let (draft, side) = (&mut self.draft, self.kit.piece.side);
        if draft.rules[self.kit.piece.kind].is_aircraft() {
            let is_based = draft.add_wing(self.cursor, self.kit.piece);
            self.notice = text!(
                "{}",
                if is_based {
                    "The wing is based here."
                } else {
                    "Up to 8 wings a side, each in a \tcity\t."
                }
            );
            return;
        }
        self.notice = if draft.set_unit(self.cursor, Some(self.kit.piece)) {
            let (placed, random) = (draft.placed(side), draft.in_reserve(side));
            text!("\t{placed}\t {} placed, and \t{random}\t more at random.", side.name())
        } else {
            text!(
                "A side has at most \t{}\t units, random ones too.",
                self.draft.rules.most_units()
            )
        };
    }

    fn fill(&mut self, shell: &mut Shell) -> Flow {
        if self.draft.board.map.terrain(self.cursor) == self.kit.terrain {
            return Ok(());
        }
        flood(&self.draft.board.map, self.cursor, self.paths);
        let can_undo = self.draft.can_remember(&|map, hex| self.paths.is_reached(map.cell(hex)));
        if can_undo || self.ask_past_undo(shell)? {
            let region = |map: &Map, hex| self.paths.is_reached(map.cell(hex));
            self.draft.paint_region(&region, self.kit.terrain);
            if !can_undo {
                self.draft.history.clear();
            }
        }
        Ok(())
    }

    pub fn ask_past_undo(&mut self, shell: &mut Shell) -> Flow<bool> {
        shell.ask(self, "No undo", "This changes more than undo can remember. Go ahead?")
    }
}
