//! `GROAD.DAT`: a run's budget and limits, and its encounters.

use arrayvec::ArrayString;

use super::{add, latest, read_name, read_pile};
use crate::base::grid::Facing;
use crate::base::letters;
use crate::base::text::{Text, text};
use crate::codec::{Given, LineParser, Parsed, Words};
use crate::gauntlet::rules::{Content, Encounter, EnemySlot, Ground, GroupId, MAX_STAGES, Terms};

const KEYWORDS: [&str; 10] = [
    "budget",
    "training",
    "patience",
    "encounter",
    "story",
    "foe",
    "bounty",
    "ground",
    "facing",
    "ambush",
];
const DEFAULT_TERMS: Terms = Terms { budget: 30, training: 4, stalemate_turns: 6 };

pub struct Parser<'a> {
    content: &'a mut Content,
    /// The line of the latest encounter, until it gets a `foe` line.
    empty_since: Option<u32>,
    /// Which keywords have been given: for the whole run, and for the latest encounter.
    terms: Given,
    details: Given,
}

impl LineParser for Parser<'_> {
    fn line(&mut self, mut words: Words, number: u32) -> Parsed {
        while !words.is_empty() {
            let (terms, index) = (&mut self.content.terms, words.choice("a keyword", &KEYWORDS)?);
            let mut set = |slot, what, most| {
                self.terms.set(index, KEYWORDS[index], slot, words.byte(what, 1, most)?)
            };
            match KEYWORDS[index] {
                "budget" => set(&mut terms.budget, "an amount of gold", u8::MAX)?,
                "training" => set(&mut terms.training, "a price", Terms::MAX_TRAINING)?,
                "patience" => {
                    set(&mut terms.stalemate_turns, "some turns", Terms::MAX_STALEMATE_TURNS)?
                }
                "encounter" => {
                    let closed = self.close_encounter();
                    (self.empty_since, self.details) = (Some(number), Given::NONE);
                    return self.encounter(words).and(closed);
                }
                "foe" => self.enemy(&mut words)?,
                keyword => {
                    let encounter = self.latest()?;
                    let before = *encounter;
                    read_detail(keyword, &mut words, encounter)?;
                    let is_changed = *encounter != before;
                    self.details.mark(index, keyword, is_changed)?;
                }
            }
        }
        Ok(())
    }

    fn finish(&mut self, fault: &mut dyn FnMut(Text)) {
        self.close_encounter().unwrap_or_else(&mut *fault);
        if let Some(stage) = self.content.missing_stage() {
            fault(text!("stage {stage} has no encounter; add one: encounter {stage} NAME"));
        }
    }
}

impl<'a> Parser<'a> {
    pub const fn new(content: &'a mut Content) -> Self {
        content.terms = DEFAULT_TERMS;
        Self { content, empty_since: None, terms: Given::NONE, details: Given::NONE }
    }

    fn latest(&mut self) -> Parsed<&mut Encounter> {
        latest(&mut self.content.encounters, "encounter")
    }

    fn close_encounter(&self) -> Parsed {
        self.empty_since.map_or(Ok(()), |line| {
            Err(text!("the encounter on line {line} has no enemy; give it a foe line"))
        })
    }

    fn encounter(&mut self, mut words: Words) -> Parsed {
        let blank = Encounter {
            name: Default::default(),
            story: Default::default(),
            stage: 1,
            bounty: 0,
            ground: Ground::Meadow,
            facing: Facing::North,
            is_ambush: false,
            enemies: [None; 3],
        };
        add(&mut self.content.encounters, blank, "encounter")?;
        let encounter = self.latest()?;
        encounter.stage = words.byte("a stage", 1, MAX_STAGES)?;
        encounter.name = read_name("a name", words.0)?;
        Ok(())
    }

    fn enemy(&mut self, words: &mut Words) -> Parsed {
        self.empty_since = None;
        let side = words.choice("a side", &GroupId::NAMES[1..])?;
        let pile = read_pile(words, self.content)?;
        let toward_player = GroupId::ENEMIES[side].edge_toward(GroupId::Blue);
        let facing = if words.take("facing") { read_facing(words)? } else { toward_player };
        match self.latest()?.enemies[side].replace(EnemySlot { pile, facing }) {
            Some(_) => Err(text!("a second foe on that side; each needs a side of its own")),
            None => Ok(()),
        }
    }
}

fn read_detail(keyword: &str, words: &mut Words, encounter: &mut Encounter) -> Parsed {
    match keyword {
        "story" => encounter.story = read_story(words.rest())?,
        "bounty" => encounter.bounty = words.byte("an amount of gold", 0, u8::MAX)?,
        "ground" => encounter.ground = Ground::ALL[words.choice("a ground", &Ground::NAMES)?],
        "facing" => encounter.facing = read_facing(words)?,
        _ => encounter.is_ambush = true,
    }
    Ok(())
}

fn read_story<const MOST: usize>(text: &str) -> Parsed<ArrayString<MOST>> {
    let mut plain = ArrayString::new();
    if text.is_empty() || !letters::push_plain(&mut plain, text) {
        return Err(text!("a story must have 1 to {} characters", MOST));
    }
    Ok(ArrayString::from(text).unwrap_or(plain))
}

fn read_facing(words: &mut Words) -> Parsed<Facing> {
    Ok(Facing::ALL[words.choice("a direction", &Facing::NAMES)?])
}
