//! The group between encounters, and what it costs to change it.

use super::{Content, Grid, Order, Refusal, Role, Square, Troop};

/// Each rank adds 1 to a troop's defense.
pub const MAX_RANK: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    /// Hired in this camp.
    Fresh,
    Veteran,
    /// Defeated in the last fight. Unless it is healed, it is left behind.
    Wounded,
}

impl Health {
    pub const ALL: [Self; 3] = [Self::Fresh, Self::Veteran, Self::Wounded];
    pub const NAMES: [&str; 3] = ["fresh", "veteran", "wounded"];
}

/// One of the player's troops, as it is kept between fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub kind: u8,
    pub rank: u8,
    pub health: Health,
}

impl Member {
    pub fn healing_price(self, content: &Content) -> u16 {
        content.kind(self.kind).price.div_ceil(2).into()
    }

    pub fn training_price(self, content: &Content) -> u16 {
        (content.terms.training * (self.rank + 1)).into()
    }

    /// The gold that dismissing it refunds.
    pub fn refund(self, content: &Content) -> u16 {
        let worth = u16::from(content.troop(self.kind, self.rank).worth);
        [worth, worth / 2, 0][self.health as usize]
    }
}

/// The player's group and gold between fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camp {
    /// Always faces north.
    pub members: Grid<Member>,
    pub gold: u16,
}

impl Camp {
    /// The troops that would fight: all but the wounded.
    pub fn troops(&self, content: &Content) -> Grid<Troop> {
        self.members.map(|member| {
            (member.health != Health::Wounded).then(|| content.troop(member.kind, member.rank))
        })
    }

    pub fn can_march(&self, content: &Content) -> bool {
        self.troops(content).filled().any(|(_, troop)| troop.role != Role::Defensive)
    }

    /// The camp after an order that changes the group.
    pub fn after(mut self, content: &Content, order: Order) -> Result<Self, Refusal> {
        let mut price = 0;
        match order {
            Order::Recruit { kind, at } => {
                if !content.for_hire().any(|offered| offered == kind) {
                    return Err(Refusal::NotForHire);
                }
                let recruit = Member { kind, rank: 0, health: Health::Fresh };
                if self.members[at].replace(recruit).is_some() {
                    return Err(Refusal::Occupied(at));
                }
                price = content.kind(kind).price.into();
            }
            Order::Dismiss(at) => {
                let refund = self.member(at)?.refund(content);
                (self.members[at], self.gold) = (None, self.gold.saturating_add(refund));
            }
            Order::Move { from, to } => {
                let member = *self.member(from)?;
                self.members[from] = self.members[to].replace(member);
            }
            Order::Heal(at) => {
                let member = self.member(at)?;
                if member.health != Health::Wounded {
                    return Err(Refusal::NotWounded);
                }
                (member.health, price) = (Health::Veteran, member.healing_price(content));
            }
            Order::Train(at) => {
                let member = self.member(at)?;
                if member.health == Health::Wounded {
                    return Err(Refusal::Wounded);
                }
                if member.rank == MAX_RANK {
                    return Err(Refusal::FullyTrained);
                }
                price = member.training_price(content);
                member.rank += 1;
            }
            _ => return Err(Refusal::InCamp),
        }
        let gold = self.gold;
        self.gold = gold.checked_sub(price).ok_or(Refusal::TooExpensive { price, gold })?;
        Ok(self)
    }

    fn member(&mut self, at: Square) -> Result<&mut Member, Refusal> {
        self.members[at].as_mut().ok_or(Refusal::Nobody(at))
    }
}
