//! Rectangles, for layout and clipping.

use crate::platform::{HEIGHT, WIDTH};

/// A rectangle of pixels. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const SCREEN: Rect = Rect::new(0, 0, WIDTH as i32, HEIGHT as i32);

    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    #[inline(always)]
    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    #[inline(always)]
    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub const fn centre(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    #[inline]
    pub const fn contains(self, x: i32, y: i32) -> bool {
        x >= self.x && x < self.right() && y >= self.y && y < self.bottom()
    }

    #[inline(always)]
    pub const fn encloses(self, inner: Rect) -> bool {
        // One sign test is quicker than four comparisons.
        let before = (inner.x - self.x) | (inner.y - self.y);
        before | (self.right() - inner.right()) | (self.bottom() - inner.bottom()) >= 0
    }

    /// The part that both cover, which may be empty.
    #[inline(always)]
    pub fn intersection(self, other: Rect) -> Rect {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Rect::new(x, y, right - x, bottom - y)
    }

    /// The least that covers both. An empty rectangle counts for nothing.
    #[inline]
    pub fn union(self, other: Rect) -> Rect {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Rect::new(x, y, right - x, bottom - y)
    }

    /// Smaller by a margin on every side, or larger if it is negative.
    pub const fn inset(self, across: i32, down: i32) -> Rect {
        Rect::new(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)
    }

    pub const fn moved(self, across: i32, down: i32) -> Rect {
        Rect::new(self.x + across, self.y + down, self.width, self.height)
    }

    /// Moved `part` of `whole` of the way to `goal`.
    pub const fn toward(self, goal: Rect, part: i32, whole: i32) -> Rect {
        self.moved((goal.x - self.x) * part / whole, (goal.y - self.y) * part / whole)
    }

    /// A rectangle of the given size in the middle of this one.
    pub const fn centred(self, width: i32, height: i32) -> Rect {
        let (x, y) = (self.x + (self.width - width) / 2, self.y + (self.height - height) / 2);
        Rect::new(x, y, width, height)
    }

    /// One of the rows of the given height into which this divides, from the top.
    pub const fn row(self, index: i32, height: i32) -> Rect {
        Rect::new(self.x, self.y + index * height, self.width, height)
    }
}
