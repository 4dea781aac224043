//! The advanced rules and Legions share memory in a game, and must never be mistaken for each other.

use board_warfare::internals::wargame::files::hash;

use super::*;

/// The place in `RULE` of the number of types, whose top two bits are the flags below.
const FLAGS: usize = 8 + 12 * 6 * 4;
const IS_ADVANCED: u8 = 0x80;
const IS_LEGIONS: u8 = 0x40;

/// A classic game, an advanced one and one of Legions, each with its save.
fn games() -> [(Box<Session>, Vec<u8>); 3] {
    let with = |switches| fuzz::random_session_with(switches, 1).0;
    let sessions =
        [with(Switches::empty()), with(Switches::all()), legions::random_session(&mut Random(1))];
    sessions.map(|mut session| {
        fuzz::play_at_random(&mut session, 60, &mut Random(2));
        let mut machine = TestMachine::default();
        session.save(&mut machine, b"A.SAV").unwrap();
        (session, machine.files["A.SAV"].clone())
    })
}

#[test]
fn any_kind_of_save_loads_over_any_other_and_plays_on() {
    for place in 0..3 {
        for (mut session, _) in games() {
            let (mut original, save) = games().into_iter().nth(place).unwrap();
            session.load(&mut with_save(&save), b"GAME.SAV").unwrap();
            assert_eq!(hash(session.game()), hash(original.game()));
            fuzz::play_at_random(&mut session, 60, &mut Random(3));
            fuzz::play_at_random(&mut original, 60, &mut Random(3));
            assert_eq!(hash(session.game()), hash(original.game()));
        }
    }
}

#[test]
fn a_save_that_claims_other_rules_is_refused_and_leaves_any_game_as_it_was() {
    let saves = games().map(|(_, save)| save);
    let mut forgeries = Vec::new();
    for save in &saves {
        for flags in [IS_ADVANCED, IS_LEGIONS, IS_ADVANCED | IS_LEGIONS] {
            forgeries.push(changed(save, |bytes| bytes[place_of("RULE", save) + FLAGS] ^= flags));
        }
    }
    let [classic, advanced, legions] = &saves;
    // A siege in a classic game.
    forgeries.push(changed(classic, |bytes| bytes[place_of("TURN", classic) + 8 + 9] = 5));
    // An advanced game that has the section of Legions too.
    forgeries.push(changed(advanced, |bytes| {
        let (start, end) = (place_of("LEGN", legions), place_of("UNDO", legions));
        let after = place_of("ADVN", advanced) + 8;
        let length = u32::from_le_bytes(advanced[after - 4..after].try_into().unwrap());
        let place = after + length as usize;
        bytes[place_of("RULE", advanced) + FLAGS] |= IS_LEGIONS;
        bytes.splice(place..place, legions[start..end].iter().copied());
    }));
    for (mut session, _) in games() {
        let before = hash(session.game());
        for (number, forgery) in forgeries.iter().enumerate() {
            assert!(session.load(&mut with_save(forgery), b"GAME.SAV").is_err(), "{number}");
            assert_eq!(hash(session.game()), before, "{number}");
        }
    }
}
