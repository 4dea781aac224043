//! Shortens a part, so that the game and its manual leave room for saves on one floppy.
//!
//! The result is a run of sequences and then plain bytes. A sequence, much as in LZSA1, is a token,
//! some literal bytes, and how far back a match lies, less 1. The token's top bit says that this
//! distance takes two bytes and not one. Its next three bits count the literals, and its low four
//! give the match's length, less 3. A full field goes on in further bytes, up to one that is not
//! 255: straight after the token for the literals, and at the sequence's end for the match.
//!
//! The DOS layer reads it into the end of the part's own place and expands it from there, which
//! needs no other memory. That is safe as long as writing never overtakes reading, so the sequences
//! stop where they have saved most. At that point the two meet, and the plain bytes are already
//! where they belong.

use std::collections::HashMap;
use std::iter::repeat_n;

const SHORTEST_MATCH: usize = 3;
const FULL_LITERALS: usize = 7;
const FULL_MATCH: usize = 15;
const NEAR: usize = 1 << 8;
const FAR: usize = 1 << 16;
/// These two only keep the search short.
const LONGEST_MATCH: usize = 256;
const MOST_TRIES: usize = 64;

/// The cheapest known way to write the bytes before some position.
#[derive(Clone, Copy)]
struct Way {
    /// In bits. A sequence counts one more than it takes, since each costs time to expand.
    cost: usize,
    /// How many literals it ends with. If none, it ends with this match.
    literals: usize,
    length: usize,
    distance: usize,
}

pub fn compress(bytes: &[u8]) -> Vec<u8> {
    let (ways, mut matches, mut end) = (cheapest_ways(bytes), Vec::new(), bytes.len());
    while end > 0 {
        let Way { literals, length, distance, .. } = ways[end];
        end -= length;
        if literals == 0 {
            matches.push((end, length, distance));
        }
    }
    let (mut packed, mut written, mut best) = (Vec::new(), 0, (0, 0));
    for &(start, length, distance) in matches.iter().rev() {
        let (literals, more) = (&bytes[written..start], length - SHORTEST_MATCH);
        let is_far = usize::from(distance > NEAR);
        packed.push(
            (is_far << 7 | literals.len().min(FULL_LITERALS) << 4 | more.min(FULL_MATCH)) as u8,
        );
        packed.extend(overflow(literals.len(), FULL_LITERALS));
        packed.extend(literals);
        packed.extend(&(distance - 1).to_le_bytes()[..=is_far]);
        packed.extend(overflow(more, FULL_MATCH));
        written = start + length;
        if written + best.0 > best.1 + packed.len() {
            best = (packed.len(), written);
        }
    }
    [&packed[..best.0], &bytes[best.1..]].concat()
}

/// The bytes that carry what a token's field cannot.
fn overflow(count: usize, full: usize) -> impl Iterator<Item = u8> {
    let rest = count.checked_sub(full).into_iter();
    rest.flat_map(|rest| repeat_n(255, rest / 255).chain([(rest % 255) as u8]))
}

/// A shortest-path search from the first byte on, in which a step is a literal or a match.
fn cheapest_ways(bytes: &[u8]) -> Vec<Way> {
    let start = Way { cost: 0, literals: 0, length: 0, distance: 0 };
    let mut ways = vec![Way { cost: usize::MAX, ..start }; bytes.len() + 1];
    ways[0] = start;
    let mut places = HashMap::<&[u8], Vec<usize>>::new();
    for at in 0..bytes.len() {
        let Way { cost, literals, .. } = ways[at];
        let mut offer = |bits: usize, literals: usize, length: usize, distance: usize| {
            if cost + bits < ways[at + length].cost {
                ways[at + length] = Way { cost: cost + bits, literals, length, distance };
            }
        };
        offer(if literals + 1 == FULL_LITERALS { 16 } else { 8 }, literals + 1, 1, 0);
        let Some(first_bytes) = bytes.get(at..at + SHORTEST_MATCH) else { continue };
        let (earlier, mut longest) = (places.entry(first_bytes).or_default(), SHORTEST_MATCH - 1);
        for &from in earlier.iter().rev().take(MOST_TRIES).take_while(|&&from| at - from <= FAR) {
            let pairs = bytes[at..].iter().zip(&bytes[from..]).take(LONGEST_MATCH);
            let same = pairs.take_while(|(one, other)| one == other).count();
            for length in longest + 1..=same {
                let is_long = length - SHORTEST_MATCH >= FULL_MATCH;
                let size = 2 + usize::from(at - from > NEAR) + usize::from(is_long);
                offer(8 * size + 1, 0, length, at - from);
            }
            longest = longest.max(same);
            if longest == LONGEST_MATCH {
                break;
            }
        }
        earlier.push(at);
    }
    ways
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A count that starts in a token's field, and goes on at `read` if that is full.
    fn count(field: usize, full: usize, room: &[u8], read: &mut usize) -> usize {
        let (mut count, mut has_more) = (field, field == full);
        while has_more {
            count += usize::from(room[*read]);
            has_more = room[*read] == 255;
            *read += 1;
        }
        count
    }

    /// What `expand` in the DOS layer does.
    fn expand(packed: &[u8], size: usize) -> Vec<u8> {
        let (mut read, mut written) = (size - packed.len(), 0);
        let mut room = [&vec![0xEE; read], packed].concat();
        while written != read {
            let token = usize::from(room[read]);
            read += 1;
            let literals = count(token >> 4 & 7, 7, &room, &mut read);
            room.copy_within(read..read + literals, written);
            (read, written) = (read + literals, written + literals);
            let distance = room[read..=read + token / 128].iter().rev();
            let back = 1 + distance.fold(0, |sum, &byte| sum << 8 | usize::from(byte));
            read += 1 + token / 128;
            for _ in 0..3 + count(token & 15, 15, &room, &mut read) {
                room[written] = room[written - back];
                written += 1;
            }
        }
        room
    }

    #[test]
    fn any_mix_of_repeats_and_noise_expands_in_its_own_place() {
        let noise =
            |count: u32| (1..=count).map(|at| (at.pow(2).wrapping_mul(0x9E37_79B1) >> 24) as u8);
        let text = include_bytes!("compress.rs");
        for (before, after) in [(0, 0), (900, 0), (0, 900), (7, 3000)] {
            let bytes: Vec<u8> =
                noise(before).chain(*text).chain([0; 600]).chain(noise(after)).collect();
            let packed = compress(&bytes);
            assert!(packed.len() < bytes.len() - 1000);
            assert_eq!(expand(&packed, bytes.len()), bytes);
        }
        let bytes: Vec<u8> = noise(300).collect();
        assert_eq!(compress(&bytes), bytes);
    }
}
