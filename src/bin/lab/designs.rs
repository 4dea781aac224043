//! How the shipped designs of Legions do against each other, and from each side.

use board_warfare::internals::dice::{Random, Stream};
use board_warfare::internals::format::{Faults, legions::read_book};
use board_warfare::internals::formation::{Battle, Book, Design, Flank, Formation, Site};
use board_warfare::internals::siege::Role;
use board_warfare::internals::testing::Machine;

use crate::Arguments;

/// A side of the hex is picked at random, and three of the six are the front.
const SIDES: [Flank; 6] =
    [Flank::Front, Flank::Front, Flank::Front, Flank::Left, Flank::Right, Flank::Back];

pub fn run(mut arguments: Arguments) -> Result<(), String> {
    let battles = arguments.option("--battles", 2000_u32)?;
    let mut dice = Random::new(arguments.option("--seed", 1)?, Stream::Combat);
    arguments.finish()?;
    if battles < 10 {
        return Err("a pair of designs needs at least 10 battles".into());
    }
    let (mut book, mut faults) = (Box::new(Book::EMPTY), Faults::first_only());
    read_book(&mut Machine::shipped(), &mut book, &mut faults);
    faults.into_result().map_err(|fault| fault.to_string())?;
    let names: Vec<_> = book.designs.iter().map(|design| design.name.as_str()).collect();
    println!("| design | price | {} | beats |", names.join(" | "));
    println!("{}|", "|---".repeat(names.len() + 3));
    for (design, shares) in book.designs.iter().zip(shares(&book, battles, &mut dice)) {
        let cells: Vec<_> = shares.iter().map(|share| format!("{share:.0}")).collect();
        let (price, beaten) = (design.formation.worth(&book), beaten(&shares));
        println!("| {} | {price} | {} | {beaten} |", design.name, cells.join(" | "));
    }
    println!("\n| attacker | front | left | back | right |\n|---|---|---|---|---|");
    let rows = book.designs.chunks(1).zip(names).chain([(&book.designs[..], "all")]);
    for (attackers, name) in rows {
        let cells = Flank::ALL.map(|flank| {
            let [lost, destroyed] = tolls(&book, attackers, flank, battles / 10, &mut dice);
            format!("{destroyed:.0} for {lost:.0}")
        });
        println!("| {name} | {} |", cells.join(" | "));
    }
    Ok(())
}

fn beaten(shares: &[f64]) -> usize {
    shares.iter().filter(|&&share| share > 50.0).count()
}

/// For each design and each other: the percentage of all the gold lost that was the other's.
fn shares(book: &Book, battles: u32, dice: &mut Random) -> Vec<Vec<f64>> {
    let count = book.designs.len();
    let mut shares = vec![vec![50.0; count]; count];
    for (one, other) in (0..count).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let lost =
            feud(book, [one, other].map(|place| book.designs[place].formation), battles, dice);
        let share = 100.0 * lost[1] / (lost[0] + lost[1]).max(1.0);
        (shares[one][other], shares[other][one]) = (share, 100.0 - share);
    }
    shares
}

/// The gold that each loses as they take turns to attack. One that scatters is bought anew, so
/// the one that loses less would outlast the other on an equal purse.
fn feud(book: &Book, designs: [Formation; 2], battles: u32, dice: &mut Random) -> [f64; 2] {
    let (mut formations, mut lost) = (designs, [0.0; 2]);
    for turn in 0..battles as usize {
        let seats = [turn % 2, 1 - turn % 2];
        formations[seats[0]].wait = formations[seats[0]].wait.saturating_sub(1);
        let flank = SIDES[dice.below(6) as usize];
        let mut battle =
            Battle::new(book, seats.map(|seat| &formations[seat]), flank, Site::default());
        battle.fight(book, Some(dice), &mut |_| {});
        for (role, seat) in Role::BOTH.into_iter().zip(seats) {
            lost[seat] += f64::from(battle.loss(book, role));
            battle.reform(role, &mut formations[seat]);
            if battle.is_scattered(book, role) {
                formations[seat] = designs[seat];
            }
        }
    }
    lost
}

/// The mean gold that these lose and destroy in one attack on each design, all of them fresh.
fn tolls(
    book: &Book,
    attackers: &[Design],
    flank: Flank,
    battles: u32,
    dice: &mut Random,
) -> [f64; 2] {
    let (mut tolls, mut count) = ([0.0; 2], 0.0);
    for attacker in attackers {
        for defender in (0..battles).flat_map(|_| &book.designs) {
            let pair = [&attacker.formation, &defender.formation];
            let mut battle = Battle::new(book, pair, flank, Site::default());
            battle.fight(book, Some(dice), &mut |_| {});
            for role in Role::BOTH {
                tolls[role as usize] += f64::from(battle.loss(book, role));
            }
            count += 1.0;
        }
    }
    tolls.map(|toll| toll / count)
}

#[cfg(test)]
mod tests {
    use board_warfare::internals::testing::legions::book;

    use super::*;

    #[test]
    fn no_design_beats_all_the_others() {
        let book = book();
        let shares = shares(&book, 600, &mut Random::new(1, Stream::Combat));
        for (design, shares) in book.designs.iter().zip(shares) {
            assert!(shares.iter().any(|&share| share < 48.0), "{}: {shares:?}", design.name);
        }
    }

    #[test]
    fn the_same_formation_does_clearly_better_into_a_flank_or_the_back() {
        let (book, mut dice) = (book(), Random::new(1, Stream::Combat));
        for attackers in [&book.designs[..1], &book.designs] {
            let [front, others @ ..] =
                Flank::ALL.map(|flank| tolls(&book, attackers, flank, 20, &mut dice));
            for [lost, destroyed] in others {
                assert!(destroyed > 1.25 * front[1] && lost < front[0], "{front:?}, {others:?}");
            }
        }
    }
}
