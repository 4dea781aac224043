//! What a hex is made of, and what it costs to enter.

use super::Side;
use crate::base::hex::Direction;

/// Movement is counted in sixths of a point, so that thirds and halves are whole numbers.
pub const POINT: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Clear,
    Desert,
    Water,
    Woods,
    Mountain,
    City,
}

impl Terrain {
    pub const ALL: [Self; 6] =
        [Self::Clear, Self::Desert, Self::Water, Self::Woods, Self::Mountain, Self::City];

    pub const fn name(self) -> &'static str {
        ["clear", "desert", "water", "woods", "mountain", "city"][self as usize]
    }

    /// The cost of entering off the road, in sixths.
    pub const fn cost(self) -> u8 {
        [6, 3, 18, 12, 18, 2][self as usize]
    }

    /// What a defender's strength is multiplied by.
    #[inline(always)]
    pub const fn cover(self) -> u8 {
        if matches!(self, Self::Woods | Self::Mountain | Self::City) { 2 } else { 1 }
    }
}

/// The road sections of a hex: one bit for each [`Direction`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Roads(pub u8);

impl Roads {
    pub const NONE: Self = Self(0);
    /// The cost of entering a hex with any section, in sixths.
    pub const COST: u8 = 2;

    pub const fn any(self) -> bool {
        self.0 != 0
    }

    pub const fn has(self, side: Direction) -> bool {
        self.0 & 1 << side as u8 != 0
    }

    #[must_use]
    pub const fn with(self, side: Direction) -> Self {
        Self(self.0 | 1 << side as u8)
    }
}

/// All that movement and scoring need to know of a hex, in one byte.
///
/// Bits 0-2 are the terrain plus one, bit 3 says that there is a road, and bits 4-5 are a city's
/// owner plus one, or both set for closed ground, which no path enters unless it is to end there.
/// Zero is the void around the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ground(pub(super) u8);

impl Ground {
    pub(super) const VOID: Self = Self(0);
    /// Every value is below this.
    pub const COUNT: usize = 64;
    pub(super) const CLOSED: u8 = 0x30;

    pub const fn new(terrain: Terrain, road: bool, owner: Option<Side>) -> Self {
        let owner = match owner {
            Some(side) => side as u8 + 1,
            None => 0,
        };
        Self((terrain as u8 + 1) | (road as u8) << 3 | owner << 4)
    }

    /// A number below [`Self::COUNT`], for look-up tables.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn is_on_map(self) -> bool {
        self.0 != 0
    }

    /// Off the map it is water, which draws coasts properly and keeps units on the map.
    pub const fn terrain(self) -> Terrain {
        use Terrain::*;
        // A plain array would be built on the stack at every call.
        static OF_BITS: [Terrain; 8] = [Water, Clear, Desert, Water, Woods, Mountain, City, Water];
        OF_BITS[self.0 as usize & 7]
    }

    /// Whether any of four grounds is a city, which alone has both bit 1 and bit 2.
    #[inline(always)]
    pub(super) const fn has_city(four: [u8; 4]) -> bool {
        let bits = u32::from_le_bytes(four);
        bits & bits >> 1 & 0x0202_0202 != 0
    }

    pub const fn has_road(self) -> bool {
        self.0 & 8 != 0
    }

    pub const fn owner(self) -> Option<Side> {
        match self.0 >> 4 {
            1 => Some(Side::Blue),
            2 => Some(Side::Red),
            _ => None,
        }
    }

    /// Land or a bridge: where any unit may stop.
    #[inline(always)]
    pub const fn is_dry(self) -> bool {
        self.is_land() || self.has_road()
    }

    pub const fn is_closed(self) -> bool {
        self.0 & Self::CLOSED == Self::CLOSED
    }

    /// The same ground without its closed mark.
    #[must_use]
    pub const fn opened(self) -> Self {
        if self.is_closed() { Self(self.0 & !Self::CLOSED) } else { self }
    }

    pub const fn is_open_land(self) -> bool {
        self.is_land() && !self.is_closed()
    }

    /// Bridges are not land.
    pub const fn is_land(self) -> bool {
        !matches!(self.terrain(), Terrain::Water)
    }
}

/// A way of moving: which hexes can be entered, and at what cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mobility {
    Foot,
    /// On foot, and into water too.
    Wading,
    /// One point a hex, over anything.
    Air,
    /// One point a hex, wherever `Foot` can go.
    Advancing,
    /// One point a hex, wherever `Wading` can go.
    AdvancingWading,
    /// On foot, at double the cost in woods and mountains off the road.
    Tracked,
    /// Along roads and through cities only.
    Road,
}

impl Mobility {
    pub const ALL: [Self; 7] = [
        Self::Foot,
        Self::Wading,
        Self::Air,
        Self::Advancing,
        Self::AdvancingWading,
        Self::Tracked,
        Self::Road,
    ];

    /// The cost of entering `ground` in sixths, if it can be entered.
    pub const fn cost(self, ground: Ground) -> Option<u8> {
        let is_wet = !ground.is_land() && !ground.has_road();
        match self {
            _ if !ground.is_on_map() || ground.is_closed() => None,
            Self::Foot | Self::Advancing | Self::Tracked if is_wet => None,
            Self::Air | Self::Advancing | Self::AdvancingWading => Some(POINT),
            _ if ground.has_road() => Some(Roads::COST),
            Self::Road if !matches!(ground.terrain(), Terrain::City) => None,
            Self::Tracked if matches!(ground.terrain(), Terrain::Woods | Terrain::Mountain) => {
                Some(2 * ground.terrain().cost())
            }
            _ => Some(ground.terrain().cost()),
        }
    }
}
