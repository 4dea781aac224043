//! Lays out BW.EXE: the MZ header, the loader, then the image in pieces.

/// No piece is larger than the loader's transfer buffer.
const LONGEST_PIECE: usize = 4 * 1024;
/// The loader clears the image first, so runs of zeros this long are left out of the file.
/// That makes the game's arenas free on disk, whatever their few non-zero fields.
const SHORTEST_GAP: usize = 256;

/// Encodes `images`, which all start at address 0, as the loader reads them: address, length
/// and bytes, until a length of 0. No piece holds parts of two.
pub fn pieces(images: &[Vec<u8>]) -> Vec<u8> {
    images.iter().flat_map(|image| pieces_of(image)).chain([0; 8]).collect()
}

fn pieces_of(image: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut start = 0;
    while let Some(zeros) = image[start..].iter().position(|&byte| byte != 0) {
        start += zeros;
        let rest = &image[start..image.len().min(start + LONGEST_PIECE)];
        let is_gap = |run: &[u8]| run.iter().all(|&byte| byte == 0);
        let length = rest.windows(SHORTEST_GAP).position(is_gap).unwrap_or(rest.len());
        file.extend((start as u32).to_le_bytes());
        file.extend((length as u32).to_le_bytes());
        file.extend(&rest[..length]);
        start += length;
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_runs_of_zeros_are_left_out() {
        let mut image = vec![0; 1000];
        image[4] = 7;
        image[999] = 9;
        let expected = [&[4, 0, 0, 0, 1, 0, 0, 0, 7][..], &[231, 3, 0, 0, 1, 0, 0, 0, 9], &[0; 8]];
        assert_eq!(pieces(&[image]), expected.concat());
    }
}
