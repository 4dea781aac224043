//! Turns games into lessons: where a unit stood as its turn ended, and what came of that.

use board_warfare::internals::wargame::ai::Computer;
use board_warfare::internals::wargame::ai::network::Inputs;
use board_warfare::internals::wargame::board::{PathGrid, Unit, UnitId};
use board_warfare::internals::wargame::rules::game::{Game, Phase};

/// How much the enemy's second reply counts against a unit's promise.
const HINDSIGHT: f32 = 0.5;

pub struct Lesson {
    pub inputs: Inputs,
    /// Harm and promise, as shares of the unit's worth.
    pub answers: [f32; 2],
}

/// A unit whose fortunes are being followed.
struct Case {
    id: UnitId,
    unit: Unit,
    lesson: Lesson,
    /// How many rounds of battles it has seen: the enemy's, its own, the enemy's.
    age: usize,
}

pub struct Observer {
    pub lessons: Vec<Lesson>,
    cases: Vec<Case>,
    /// The game as the battles were about to be fought.
    eve: Box<Game>,
    eyes: Box<Computer>,
}

/// In points of score. Only the proportions matter, so this need not follow the doctrine.
fn worth(game: &Game, unit: &Unit) -> f32 {
    let point = if game.rules[unit.kind].is_artillery() { 2.0 } else { 1.0 };
    f32::from(unit.strength) * point + f32::from(unit.is_alive())
}

impl Observer {
    pub fn new() -> Self {
        let (eve, eyes) = (Box::new(Game::new()), Box::new(Computer::new()));
        Self { lessons: Vec::new(), cases: Vec::new(), eve, eyes }
    }

    /// Call it as each phase is about to end.
    pub fn watch(&mut self, game: &Game, paths: &mut PathGrid) {
        match game.phase {
            Phase::Move if (game.turn, game.side as u8) == (1, 0) => self.cases.clear(),
            Phase::Target => *self.eve = *game,
            Phase::Advance => {
                self.follow_battles(game);
                let cases = &mut self.cases;
                self.eyes.study(game.view(game.side), paths, &mut |id, inputs| {
                    let lesson = Lesson { inputs, answers: [0.0; 2] };
                    cases.push(Case { id, unit: game.board[id], lesson, age: 0 });
                });
            }
            _ => {}
        }
    }

    fn follow_battles(&mut self, game: &Game) {
        let eve = &*self.eve;
        let loss = |id: UnitId| worth(eve, &eve.board[id]) - worth(game, &game.board[id]);
        for case in &mut self.cases {
            let (unit, whole) = (&eve.board[case.id], worth(game, &case.unit));
            let credit = unit.target.map_or(0.0, |enemy| {
                let battle = eve.view(eve.side).battle(enemy);
                loss(enemy) * f32::from(eve.rules.attack(unit)) / f32::from(battle.attack)
            });
            match case.age {
                0 => case.lesson.answers[0] = loss(case.id) / whole,
                1 => case.lesson.answers[1] = (credit - loss(case.id)) / whole,
                _ => case.lesson.answers[1] -= HINDSIGHT * loss(case.id) / whole,
            }
            case.age += 1;
        }
        let is_closed = |case: &mut Case| case.age == 3 || !game.board[case.id].is_alive();
        self.lessons.extend(self.cases.extract_if(.., is_closed).map(|case| case.lesson));
    }
}
