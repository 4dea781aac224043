//! Decides which pieces stay in memory, and which are read on demand. See `src/overlay`.
//!
//! An overlay needs every piece that its gates reach without passing another gate. Pieces that the
//! same overlays need form a part, so nothing is stored twice, and a change of overlay reads only
//! the parts that are missing. Two parts share addresses only if they are never needed together.

mod placement;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use object::SectionKind;

pub use self::placement::place;
use crate::Result;
use crate::pieces::Piece;

/// The functions of this module are the gates, and each is named after its overlay.
const GATE_MODULE: &str = "overlay::";
/// The routine in the DOS layer that a gate calls first.
pub const LOAD_ROUTINE: &str = "load_overlay";
/// The program keeps a bit for each part in one word. `PARTS` in the DOS layer is the same.
pub const MOST_PARTS: usize = 32;
/// A smaller part is not worth a read of its own, and stays in memory.
const SMALLEST_PART: u64 = 512;

/// A bit for each overlay, or for each part.
pub type Set = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Unused,
    Resident,
    Part(usize),
}

#[derive(Debug)]
pub struct Overlay {
    pub name: String,
    /// Its gates, as indexes of pieces.
    pub gates: Vec<usize>,
    pub parts: Set,
    /// The overlays that can run while this one waits for them to return, and itself.
    calls: Set,
}

#[derive(Debug)]
pub struct Plan {
    pub overlays: Vec<Overlay>,
    /// For each part, the parts that may be needed at the same time.
    pub neighbours: Vec<Set>,
    /// For each piece.
    pub homes: Vec<Home>,
}

pub fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..Set::BITS as usize).filter(move |bit| set >> bit & 1 != 0)
}

fn set_of(members: impl Iterator<Item = usize>) -> Set {
    members.fold(0, |set, member| set | 1 << member)
}

impl Plan {
    pub fn of(pieces: &[Piece]) -> Result<Self> {
        let mut overlays = find_gates(pieces)?;
        let gate_of: BTreeMap<usize, usize> = (0..)
            .zip(&overlays)
            .flat_map(|(index, overlay)| overlay.gates.iter().map(move |&gate| (gate, index)))
            .collect();

        let roots = (0..pieces.len()).filter(|&index| is_root(&pieces[index]));
        let (is_resident, _) = reach(pieces, &gate_of, roots.collect());
        let mut users = vec![0; pieces.len()];
        for (index, overlay) in overlays.iter_mut().enumerate() {
            let (is_needed, called) = reach(pieces, &gate_of, overlay.gates.clone());
            overlay.calls = called | 1 << index;
            for piece in (0..pieces.len()).filter(|&piece| is_needed[piece] && !is_resident[piece])
            {
                users[piece] |= 1 << index;
            }
        }
        // Adds what each calls through others.
        for middle in 0..overlays.len() {
            let further = overlays[middle].calls;
            for overlay in overlays.iter_mut().filter(|overlay| overlay.calls >> middle & 1 != 0) {
                overlay.calls |= further;
            }
        }

        let companions = |set: Set| {
            let callers = (0..overlays.len()).filter(|&index| overlays[index].calls & set != 0);
            members(set).fold(set_of(callers), |all, index| all | overlays[index].calls)
        };
        let mut parts = largest_parts(pieces, &users);
        // What is most often needed comes first, in the file and in the search for places.
        parts.sort_by_key(|&set| Reverse((companions(set).count_ones(), set.count_ones())));
        let parts_of = |set: Set| set_of((0..parts.len()).filter(|&part| parts[part] & set != 0));
        let neighbours = parts.iter().map(|&set| parts_of(companions(set))).collect();
        for (index, overlay) in overlays.iter_mut().enumerate() {
            overlay.parts = parts_of(1 << index);
        }
        let home = |(&users, is_resident): (&Set, bool)| match parts
            .iter()
            .position(|&set| set == users)
        {
            Some(part) => Home::Part(part),
            None if is_resident || users != 0 => Home::Resident,
            None => Home::Unused,
        };
        Ok(Self { overlays, neighbours, homes: users.iter().zip(is_resident).map(home).collect() })
    }

    /// Checks the linked addresses: no two parts that are needed together may overlap.
    pub fn check(&self, spans: &[std::ops::Range<u64>]) -> Result<()> {
        for caller in &self.overlays {
            for called in members(caller.calls).map(|index| &self.overlays[index]) {
                let mut used: Vec<_> =
                    members(caller.parts | called.parts).map(|part| &spans[part]).collect();
                used.sort_by_key(|span| span.start);
                if used.windows(2).any(|pair| pair[0].end > pair[1].start) {
                    let (called, caller) = (&called.name, &caller.name);
                    return Err(format!("loading {called} would overwrite {caller}").into());
                }
            }
        }
        Ok(())
    }
}

fn find_gates(pieces: &[Piece]) -> Result<Vec<Overlay>> {
    let mut gates = BTreeMap::<String, Vec<usize>>::new();
    for (index, piece) in pieces.iter().enumerate() {
        let name = piece.name();
        let path = name.split('<').next().and_then(|path| path.strip_prefix("board_warfare::"));
        if let Some((_, rest)) = path.and_then(|path| path.split_once(GATE_MODULE)) {
            gates.entry(rest.trim_end_matches(':').into()).or_default().push(index);
        }
    }
    if gates.len() > Set::BITS as usize {
        return Err(format!("there may be {} overlays", Set::BITS).into());
    }
    Ok(gates.into_iter().map(|(name, gates)| Overlay { name, gates, parts: 0, calls: 0 }).collect())
}

/// The loader, the variables and the load routine can be reached from outside Rust.
fn is_root(piece: &Piece) -> bool {
    piece.section.starts_with(".loader")
        || !matches!(piece.kind, SectionKind::Text | SectionKind::ReadOnlyData)
        || piece.labels.iter().any(|label| label.name == LOAD_ROUTINE)
}

/// Which pieces can be reached from `next` without passing a gate, and whose gates were met.
fn reach(
    pieces: &[Piece],
    gate_of: &BTreeMap<usize, usize>,
    mut next: Vec<usize>,
) -> (Vec<bool>, Set) {
    let (mut is_reached, mut called) = (vec![false; pieces.len()], 0);
    while let Some(piece) = next.pop() {
        if !std::mem::replace(&mut is_reached[piece], true) {
            for target in pieces[piece].targets() {
                match gate_of.get(&target) {
                    Some(overlay) => called |= 1 << overlay,
                    None => next.push(target),
                }
            }
        }
    }
    (is_reached, called)
}

/// The sets of overlays that have enough in common to be given a part.
fn largest_parts(pieces: &[Piece], users: &[Set]) -> Vec<Set> {
    let mut sizes = BTreeMap::<Set, u64>::new();
    for (piece, &users) in pieces.iter().zip(users).filter(|&(_, &users)| users != 0) {
        *sizes.entry(users).or_default() += piece.size;
    }
    let mut sets: Vec<Set> =
        sizes.keys().copied().filter(|set| sizes[set] >= SMALLEST_PART).collect();
    sets.sort_by_key(|set| Reverse(sizes[set]));
    sets.truncate(MOST_PARTS);
    sets
}

#[cfg(test)]
mod tests;
