//! What happens in a siege, and the names of the rules by which the machines choose.

use super::{Part, Role, Spell, StackId};
use crate::hex::Hex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Taken,
    Repulsed,
    Withdrawn,
    /// The round limit has passed.
    Held,
}

impl Outcome {
    pub const ALL: [Self; 4] = [Self::Taken, Self::Repulsed, Self::Withdrawn, Self::Held];

    pub const fn name(self) -> &'static str {
        ["taken", "repulsed", "withdrawn", "held"][self as usize]
    }
}

/// Who or what does something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Stack(StackId),
    Tower(Part),
    Spell(Spell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Round(u8),
    Stepped {
        stack: StackId,
        from: Hex,
        to: Hex,
    },
    /// `damage` is in halves. A machine's shot has a rule.
    Hit {
        by: Source,
        target: StackId,
        damage: u16,
        killed: u8,
        is_shot: bool,
        rule: Option<Rule>,
    },
    Healed {
        target: StackId,
        amount: u16,
        rule: Rule,
    },
    /// `hits` is what the part can still take.
    Battered {
        by: Source,
        part: Part,
        is_hit: bool,
        hits: u8,
        rule: Option<Rule>,
    },
    Cast {
        role: Role,
        spell: Spell,
        at: Hex,
    },
    Waited {
        who: Source,
        rule: Option<Rule>,
    },
    Defended(StackId),
    Over(Outcome),
}

macro_rules! rules {
    ($($rule:ident $name:literal $reason:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rule {
            $($rule,)*
        }

        impl Rule {
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// For the player.
            pub const fn reason(self) -> &'static str {
                [$($reason),*][self as usize]
            }
        }
    };
}

rules! {
    BasicClone "basic-clone" "clones come first",
    BasicShooter "basic-shooter" "shooters come before others",
    BasicFlyer "basic-flyer" "flyers come before walkers",
    BasicWalker "basic-walker" "only walkers are left",
    Artillery "artillery" "nothing can hurt us yet",
    Clone "clone" "a dangerous clone",
    Great "great" "a great creature can be killed",
    ManaThief "mana-thief" "it steals mana",
    ManaDrainer "mana-drainer" "it drains mana, and can be wiped out",
    ManaRestorer "mana-restorer" "it restores mana, and can be killed",
    ManaOther "mana-other" "it works on mana",
    Shooter "shooter" "the best placed shooter",
    Flyer "flyer" "the most pressing flyer",
    Nearest "nearest" "the nearest of the rest",
    Expert "expert" "it prevents the most damage",
    FarKill "far-kill" "worth a long shot",
    Breach "breach" "the walkers need a way in",
    Silence "silence" "that tower does the most harm",
    MostHealed "most-healed" "the worst wound",
    MostSpells "most-spells" "it lifts the most spells",
    WillStrike "will-strike" "it has yet to strike",
    Exposed "exposed" "it can still be attacked",
    Retaliates "retaliates" "it can still strike back",
    MostRetaliations "most-retaliations" "it strikes back most",
    Strongest "strongest" "the strongest stack",
    Repair "repair" "no creature needs healing",
}
