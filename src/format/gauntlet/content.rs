//! The content in a save, which therefore needs no data file.

use arrayvec::ArrayVec;

use super::state::{read_grid, read_index, read_option, write_grid, write_option};
use crate::figures::FIGURES;
use crate::format::{Sink, Source};
use crate::gauntlet::{
    Aim, Card, Company, Content, DieChoice, DieColour, Encounter, Foe, Ground, Instructions, Kind,
    MAX_FOR_HIRE, MAX_STAGES, Role, Square, Terms, Turning,
};
use crate::grid::Facing;

pub fn write_content(content: &Content, sink: &mut Sink) {
    let Terms { budget, training, patience } = content.terms;
    sink.bytes(&[budget, training, patience, content.kinds.len() as u8]);
    for kind in &content.kinds {
        sink.text(&kind.name);
        let Kind { role, colour, defense, price, figure, is_for_hire, .. } = *kind;
        sink.bytes(&[role as u8, colour as u8, defense, price, figure, is_for_hire.into()]);
    }
    sink.u8(content.companies.len() as u8);
    for company in &content.companies {
        sink.text(&company.name);
        sink.u8(company.hires.len() as u8);
        company.hires.iter().for_each(|&(kind, at)| sink.bytes(&[kind, at.index() as u8]));
    }
    sink.u8(content.piles.len() as u8);
    content.piles.iter().for_each(|pile| sink.text(pile));
    sink.u8(content.cards.len() as u8);
    for card in &content.cards {
        sink.text(&card.name);
        sink.u8(card.pile);
        write_grid(&card.kinds, sink, |&kind, sink| sink.u8(kind));
        let Instructions { turning, aims, die } = card.instructions;
        sink.bytes(&[turning as u8, aims[0] as u8, aims[1] as u8, aims[2] as u8, die as u8]);
    }
    sink.u8(content.encounters.len() as u8);
    for encounter in &content.encounters {
        sink.text(&encounter.name);
        sink.text(&encounter.story);
        let Encounter { stage, bounty, ground, facing, is_ambush, .. } = *encounter;
        sink.bytes(&[stage, bounty, ground as u8, facing as u8, is_ambush.into()]);
        for foe in &encounter.foes {
            write_option(foe, sink, |foe, sink| sink.bytes(&[foe.pile, foe.facing as u8]));
        }
    }
}

/// Reads into empty content. Even after damage, no list is left empty.
pub fn read_content(source: &mut Source, content: &mut Content) {
    content.terms = Terms {
        budget: source.u8(),
        training: source.within(1..=Terms::MAX_TRAINING),
        patience: source.within(1..=Terms::MAX_PATIENCE),
    };
    read_list(source, &mut content.kinds, 1, read_kind);
    let kinds = content.kinds.len();
    read_list(source, &mut content.companies, 1, |source| {
        let mut company = Company { name: source.text(), hires: ArrayVec::new() };
        read_list(source, &mut company.hires, 0, |source| {
            (read_index(source, kinds), Square::numbered(read_index(source, Square::COUNT).into()))
        });
        company
    });
    read_list(source, &mut content.piles, 1, |source| source.text());
    let piles = content.piles.len();
    read_list(source, &mut content.cards, 1, |source| read_card(source, kinds, piles));
    read_list(source, &mut content.encounters, 1, |source| read_encounter(source, piles));
    source.require(content.missing_stage().is_none());
    source.require((1..=MAX_FOR_HIRE).contains(&content.for_hire().count()));
}

fn read_list<T, const MOST: usize>(
    source: &mut Source,
    list: &mut ArrayVec<T, MOST>,
    fewest: u8,
    read: impl Fn(&mut Source) -> T,
) {
    for _ in 0..source.within(fewest..=MOST as u8) {
        list.push(read(source));
    }
}

fn read_kind(source: &mut Source) -> Kind {
    let kind = Kind {
        name: source.text(),
        role: source.pick(&Role::ALL),
        colour: source.pick(&DieColour::ALL),
        defense: source.within(0..=Kind::MAX_DEFENSE),
        price: source.within(1..=Kind::MAX_PRICE),
        figure: read_index(source, FIGURES.len()),
        is_for_hire: source.within(0..=1) == 1,
    };
    source.require((kind.role == Role::Defensive) == (kind.colour == DieColour::Grey));
    kind
}

fn read_card(source: &mut Source, kinds: usize, piles: usize) -> Card {
    let card = Card {
        name: source.text(),
        pile: read_index(source, piles),
        kinds: read_grid(source, |source| read_index(source, kinds)),
        instructions: Instructions {
            turning: source.pick(&Turning::ALL),
            aims: [(); 3].map(|()| source.pick(&Aim::ALL)),
            die: source.pick(&DieChoice::ALL),
        },
    };
    source.require(!card.kinds.is_empty());
    card
}

fn read_encounter(source: &mut Source, piles: usize) -> Encounter {
    let read_foe = |source: &mut Source| Foe {
        pile: read_index(source, piles),
        facing: source.pick(&Facing::ALL),
    };
    let encounter = Encounter {
        name: source.text(),
        story: source.text(),
        stage: source.within(1..=MAX_STAGES),
        bounty: source.u8(),
        ground: source.pick(&Ground::ALL),
        facing: source.pick(&Facing::ALL),
        is_ambush: source.within(0..=1) == 1,
        foes: [(); 3].map(|()| read_option(source, read_foe)),
    };
    source.require(encounter.foes.iter().any(Option::is_some));
    encounter
}
