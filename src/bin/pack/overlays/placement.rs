//! Gives each part its place in the overlay area, so that the area is as small as can be found.

use super::{Set, members};

/// What the most demanding constant asks for.
const ALIGN: u64 = 16;

/// The offset of each part. `neighbours` has, for each, the parts that it must not overlap.
///
/// Parts are placed one by one, each in the lowest gap that holds it. The order decides how well
/// that goes, so it is improved by moving one part at a time, for as long as any move helps.
pub fn place(sizes: &[u64], neighbours: &[Set]) -> Vec<u64> {
    let sizes: Vec<u64> = sizes.iter().map(|size| size.next_multiple_of(ALIGN)).collect();
    // Among equal heights, the lower the whole heap lies the likelier a later move is to help.
    let cost = |order: &[usize]| {
        let offsets = first_fit(order, &sizes, neighbours);
        let ends = || offsets.iter().zip(&sizes).map(|(offset, size)| (offset + size, size));
        (
            ends().map(|(end, _)| end).max(),
            ends().map(|(end, size)| u128::from(end).pow(3) * u128::from(*size)).sum::<u128>(),
        )
    };
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    let (mut best, mut has_improved) = (cost(&order), true);
    while std::mem::take(&mut has_improved) {
        for from in 0..order.len() {
            for to in 0..order.len() {
                let mut other = order.clone();
                let part = other.remove(from);
                other.insert(to, part);
                let new = cost(&other);
                if new < best {
                    (order, best, has_improved) = (other, new, true);
                }
            }
        }
    }
    first_fit(&order, &sizes, neighbours)
}

fn first_fit(order: &[usize], sizes: &[u64], neighbours: &[Set]) -> Vec<u64> {
    let (mut offsets, mut placed) = (vec![0; sizes.len()], 0);
    for &part in order {
        let mut in_the_way: Vec<usize> = members(neighbours[part] & placed).collect();
        in_the_way.sort_by_key(|&other| offsets[other]);
        offsets[part] = in_the_way.into_iter().fold(0, |offset, other| {
            let fits_below = offset + sizes[part] <= offsets[other];
            if fits_below { offset } else { offset.max(offsets[other] + sizes[other]) }
        });
        placed |= 1 << part;
    }
    offsets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_an_order_that_wastes_nothing() {
        // A chain, in which only neighbours are needed together. As given, it would take 480.
        let (sizes, neighbours) = ([160; 4], [0b0101, 0b1010, 0b1101, 0b1110]);
        assert_eq!(first_fit(&[0, 1, 2, 3], &sizes, &neighbours), [0, 0, 160, 320]);
        let offsets = place(&sizes, &neighbours);
        assert!(offsets == [0, 160, 160, 0] || offsets == [160, 0, 0, 160], "{offsets:?}");
    }
}
