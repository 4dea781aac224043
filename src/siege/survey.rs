//! What a machine knows of the enemy as it chooses, and the means by which its rules pick a stack.

use super::{Area, Gifts, Part, Role, SLOTS, Siege, StackId};

/// Farther than any way on the field.
pub const NO_WAY: u8 = 99;

#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub siege: &'a Siege,
    /// Whose machine it is.
    pub role: Role,
    /// The damage of this shot, in full range.
    pub shot: u32,
    /// The same with the shots of the towers that are still to come in this round.
    pub volley: u32,
    /// A bit for each enemy that may be chosen.
    candidates: u32,
    /// For each enemy, the steps to a hex next to one of ours.
    steps: [u8; SLOTS],
}

impl<'a> Survey<'a> {
    /// With every enemy creature a candidate.
    pub fn new(siege: &'a Siege, role: Role, shot: u32, volley: u32) -> Self {
        let mut survey = Self { siege, role, shot, volley, candidates: 0, steps: [NO_WAY; SLOTS] };
        let ours = Area::of(siege.creatures_of(role).map(|id| siege[id].hex));
        let open = siege.ground(role.enemy()) & !ours;
        let (mut by_air, mut on_foot) = (ours, ours);
        for id in siege.creatures_of(role.enemy()) {
            survey.candidates |= 1 << (id.index() % SLOTS);
        }
        let mut unreached = survey;
        for steps in 0..NO_WAY {
            let (air, foot) = (by_air.grown(), on_foot | on_foot.grown() & open);
            if unreached.candidates == 0 || (air, foot) == (by_air, on_foot) {
                break;
            }
            (by_air, on_foot) = (air, foot);
            for id in unreached.candidates() {
                if if siege[id].has(Gifts::FLIES) { &air } else { &foot }.contains(siege[id].hex) {
                    survey.steps[id.index() % SLOTS] = steps;
                    unreached.candidates &= !(1 << (id.index() % SLOTS));
                }
            }
        }
        survey
    }

    pub fn candidates(&self) -> impl Iterator<Item = StackId> + Clone + use<> {
        let (role, mut bits) = (self.role.enemy(), self.candidates);
        core::iter::from_fn(move || {
            let place = bits.trailing_zeros() as usize;
            bits &= bits.checked_sub(1)?;
            Some(StackId::new(role, place))
        })
    }

    pub fn add(&mut self, id: StackId) {
        self.candidates |= 1 << (id.index() % SLOTS);
    }

    /// With only the candidates that pass a test.
    #[must_use]
    pub fn only(&self, test: &dyn Fn(StackId) -> bool) -> Self {
        let passed = self.candidates().filter(|&id| test(id));
        Self { candidates: passed.fold(0, |bits, id| bits | 1 << (id.index() % SLOTS)), ..*self }
    }

    /// The same, unless that would leave nothing to shoot at.
    #[must_use]
    pub fn rather(&self, test: &dyn Fn(StackId) -> bool) -> Self {
        Some(self.only(test)).filter(|narrowed| narrowed.candidates != 0).unwrap_or(*self)
    }

    /// The candidate that is rated highest, and of equals the mightiest.
    pub fn best(&self, rating: &dyn Fn(StackId) -> u32) -> Option<StackId> {
        self.candidates().max_by_key(|&id| (rating(id), self.siege[id].might()))
    }

    /// The mightiest candidate that passes a test.
    pub fn any(&self, test: &dyn Fn(StackId) -> bool) -> Option<StackId> {
        self.only(test).best(&|_| 0)
    }

    pub const fn steps(&self, id: StackId) -> u8 {
        self.steps[id.index() % SLOTS]
    }

    pub fn can_reach_us(&self, id: StackId) -> bool {
        self.steps(id) <= self.siege[id].speed()
    }

    /// By a shot, by a blow, or by breaking a wall.
    pub fn can_harm_next_round(&self, id: StackId) -> bool {
        let (siege, stack) = (self.siege, &self.siege[id]);
        let is_near = |part: &Part| {
            siege.stands(*part) && part.hex().distance(stack.hex) <= u16::from(stack.speed()) + 1
        };
        let breaks_walls = self.role == Role::Defender && stack.has(Gifts::BREAKS_WALLS);
        !stack.is_stunned_through_next_round()
            && (siege.has_shots(id)
                || self.can_reach_us(id)
                || breaks_walls && Part::ALL[3..].iter().any(is_near))
    }

    /// The most that an enemy could do to one of ours next round.
    pub fn threat(&self, id: StackId) -> u32 {
        if !self.can_harm_next_round(id) {
            return 0;
        }
        let (siege, hex) = (self.siege, self.siege[id].hex);
        let nearest = siege.creatures_of(self.role).min_by_key(|&own| siege[own].hex.distance(hex));
        nearest.map_or(0, |own| siege.damage(id, own))
    }
}

/// Packs preferences into one rating, with the first the weightiest.
pub fn in_order(preferences: &[u8]) -> u32 {
    preferences.iter().fold(0, |rating, &preference| rating << 8 | u32::from(preference))
}
