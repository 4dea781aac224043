//! Shortens a part, so that the game and its manual leave room for saves on one floppy.
//!
//! The result is a run of LZ4 sequences and then plain bytes. The DOS layer reads it into the end
//! of the part's own place and expands it from there, which needs no other memory. That is safe as
//! long as writing never overtakes reading, so the sequences stop where they have saved most. At
//! that point the two meet, and the plain bytes are already where they belong.

pub fn compress(bytes: &[u8]) -> Vec<u8> {
    let sequences = lz4_flex::block::compress(bytes);
    let (mut read, mut written, mut best) = (0, 0, (0, 0));
    loop {
        let token = usize::from(sequences[read]);
        read += 1;
        let literals = length(token >> 4, &sequences, &mut read);
        read += literals + 2;
        // The last sequence has no match.
        if read > sequences.len() {
            return [&sequences[..best.0], &bytes[best.1..]].concat();
        }
        written += literals + 4 + length(token & 15, &sequences, &mut read);
        if written + best.0 > best.1 + read {
            best = (read, written);
        }
    }
}

/// A length of 15 in a token goes on in the bytes at `read`, up to one that is not 255.
fn length(start: usize, sequences: &[u8], read: &mut usize) -> usize {
    let (mut length, mut has_more) = (start, start == 15);
    while has_more {
        length += usize::from(sequences[*read]);
        has_more = sequences[*read] == 255;
        *read += 1;
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `expand` in the DOS layer does.
    fn expand(packed: &[u8], size: usize) -> Vec<u8> {
        let (mut read, mut written) = (size - packed.len(), 0);
        let mut room = [&vec![0xEE; read], packed].concat();
        while written != read {
            let token = usize::from(room[read]);
            read += 1;
            let literals = length(token >> 4, &room, &mut read);
            room.copy_within(read..read + literals, written);
            (read, written) = (read + literals + 2, written + literals);
            let back = usize::from(u16::from_le_bytes([room[read - 2], room[read - 1]]));
            for _ in 0..4 + length(token & 15, &room, &mut read) {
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
