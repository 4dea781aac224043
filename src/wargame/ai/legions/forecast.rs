//! The likely result of one attack, in the field or on a fort.

use crate::wargame::ai::scale::{FRACTION_ONE, LOSS_ONE};
use crate::wargame::battles::formation::{Battle, Catalog, Class, Flank, Formation, Site, Stat};
use crate::wargame::battles::siege::{self, CreatureAbilities, Machine, Role};

/// The work of forecasting a field battle and a siege, in nodes.
pub const BATTLE_WORK: usize = 330;
pub const SIEGE_WORK: usize = 60;
/// What an attack on each [`Flank`] usually destroys: a fraction of the attacker's worth (scale
/// `LOSS_ONE`).
const USUAL_DAMAGE: [i32; 4] = [10, 16, 20, 16];

#[derive(Clone, Copy, Default)]
pub struct Forecast {
    /// The worth that the attacker loses, and the defender.
    pub losses: [i32; 2],
    /// Whether the defender is driven from its hex or destroyed.
    pub is_dislodged: bool,
}

impl Forecast {
    /// Fights with no dice, and leaves `defender` as the battle would.
    pub fn of_battle(
        catalog: &Catalog,
        attacker: &Formation,
        defender: &mut Formation,
        flank: Flank,
        site: Site,
    ) -> Self {
        let mut battle = Battle::new(catalog, [attacker, defender], flank, site);
        battle.fight(catalog, None, &mut |_| {});
        battle.reform(Role::Defender, defender);
        let losses = Role::BOTH.map(|role| battle.loss(catalog, role) as i32);
        if losses[1] == battle.worths[1] as i32 {
            *defender = Formation::EMPTY;
        }
        Self { losses, is_dislodged: battle.is_driven_back(catalog) || defender.grid.is_empty() }
    }

    /// From the formations' worth alone, for when there is no time to do better.
    pub fn rough(worths: [i32; 2], flank: Flank) -> Self {
        let damage = (worths[0] * USUAL_DAMAGE[flank as usize] / LOSS_ONE).min(worths[1]);
        Self { losses: [worths[1] / 16, damage], is_dislodged: 4 * damage > worths[1] }
    }

    /// Lets two pools of hit points wear each other down, round by round, and leaves `defender`
    /// that much the weaker. A real siege would take too long.
    pub fn of_siege(catalog: &Catalog, attacker: &Formation, defender: &mut Formation) -> Self {
        let (outside, inside) =
            (SiegeStrength::of(catalog, attacker), SiegeStrength::of(catalog, defender));
        let towers = 2 * i32::from(catalog.fortress[siege::Number::KeepDamage]);
        let breach = if attacker.machines.has(Machine::Catapult) {
            3
        } else if outside.opens_walls {
            4
        } else {
            u8::MAX
        };
        // The fraction that is left of each (scale `FRACTION_ONE`).
        let (mut ours, mut theirs) = (FRACTION_ONE, FRACTION_ONE);
        for round in 1..=catalog.fortress[siege::Number::Rounds] {
            let stormers = i32::from(round > 1) * outside.flyers
                + i32::from(round >= breach) * outside.walkers;
            let melee = (inside.flyers + inside.walkers).min(2 * stormers);
            ours -= (FRACTION_ONE * towers + theirs * (inside.shooters + melee)) / outside.life;
            theirs -= ours.max(0) * (outside.shooters / 2 + stormers) / inside.life;
            if ours <= 0 || theirs <= 0 {
                break;
            }
        }
        let (ours, theirs) = (ours.max(0), theirs.max(0));
        let losses = [
            outside.worth * (FRACTION_ONE - ours) / FRACTION_ONE,
            inside.worth * (FRACTION_ONE - theirs) / FRACTION_ONE,
        ];
        defender.change_lives(catalog, &|life, _| life * theirs as u32 / FRACTION_ONE as u32);
        if theirs == 0 {
            *defender = Formation::EMPTY;
        }
        Self { losses, is_dislodged: theirs == 0 }
    }
}

/// The totals of a formation that a siege forecast needs.
#[derive(Default)]
struct SiegeStrength {
    worth: i32,
    life: i32,
    /// The damage that each kind does in a round.
    shooters: i32,
    flyers: i32,
    walkers: i32,
    opens_walls: bool,
}

impl SiegeStrength {
    fn of(catalog: &Catalog, formation: &Formation) -> Self {
        let mut strength =
            Self { worth: formation.worth(catalog) as i32, life: 1, ..Self::default() };
        if formation.machines.has(Machine::Ballista) {
            strength.shooters = catalog.fortress[siege::Number::BallistaDamage].into();
        }
        for (_, stack) in formation.grid.filled() {
            let (troop, creature) = (&catalog[stack.troop], catalog[stack.troop].creature());
            let damage = i32::from(creature.damage) * i32::from(stack.count(catalog));
            strength.life += stack.life() as i32;
            *match creature.abilities {
                abilities if abilities.contains(CreatureAbilities::SHOOTS) => {
                    &mut strength.shooters
                }
                abilities if abilities.contains(CreatureAbilities::FLIES) => &mut strength.flyers,
                _ => &mut strength.walkers,
            } += damage;
            strength.opens_walls |= creature.abilities.contains(CreatureAbilities::BREAKS_WALLS)
                || troop.class == Class::Commander
                    && troop[Stat::Mana] >= catalog.fortress[siege::Number::EarthquakeMana];
        }
        strength
    }
}
