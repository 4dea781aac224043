//! Which parts of the frame differ from the screen, as a coarse grid of bits.

use core::ops::Range;

use super::Rect;
use crate::platform::HEIGHT;

const CELL_WIDTH: usize = 16;
const BAND_HEIGHT: usize = 4;
const BANDS: usize = HEIGHT / BAND_HEIGHT;

/// Divides the screen into horizontal bands, and each band into cells that are dirty or clean.
pub struct Dirty {
    /// For each band of rows, a bit for each cell from the left.
    bands: [u32; BANDS],
    /// The last area that added anything. Most drawing is inside what was drawn just before.
    latest: Rect,
}

impl Dirty {
    pub const fn new() -> Self {
        Self { bands: [0; BANDS], latest: Rect::new(0, 0, 0, 0) }
    }

    pub fn is_clean(&self) -> bool {
        self.latest.is_empty()
    }

    /// `area` must lie on the screen, unless it is empty.
    #[inline(always)]
    pub fn add(&mut self, area: Rect) {
        if !self.latest.encloses(area) && !area.is_empty() {
            self.mark(area);
        }
    }

    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    fn mark(&mut self, area: Rect) {
        let (first, last) = (area.x as usize, area.right() as usize - 1);
        let cells = (2 << (last / CELL_WIDTH)) - (1 << (first / CELL_WIDTH));
        let (top, bottom) = (area.y as usize, area.bottom() as usize - 1);
        for band in &mut self.bands[top / BAND_HEIGHT..bottom / BAND_HEIGHT + 1] {
            *band |= cells;
        }
        self.latest = area;
    }

    /// Calls `copy` with rectangles that cover each dirty cell once, and leaves all cells clean.
    #[inline(never)]
    #[cfg_attr(feature = "dos", optimize(speed))]
    pub fn drain(&mut self, mut copy: impl FnMut(Range<usize>, Range<usize>)) {
        for top in 0..BANDS {
            while self.bands[top] != 0 {
                let left = self.bands[top].trailing_zeros() as usize;
                let right = left + (self.bands[top] >> left).trailing_ones() as usize;
                let run = (1 << right) - (1 << left);
                let mut bottom = top;
                while bottom < BANDS && self.bands[bottom] & run == run {
                    self.bands[bottom] &= !run;
                    bottom += 1;
                }
                copy(
                    left * CELL_WIDTH..right * CELL_WIDTH,
                    top * BAND_HEIGHT..bottom * BAND_HEIGHT,
                );
            }
        }
        self.latest = Rect::default();
    }
}
