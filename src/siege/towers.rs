//! How the towers choose, at the basic and the advanced grade. The ballista shares these rules.

use super::survey::{Survey, in_order};
use super::{
    Creature, Gifts, Grade, Number, Part, Role, Rule, Siege, Skills, Spell, StackId, WALL_COLUMN,
    expert,
};

type Choice = Option<StackId>;
type Test = fn(&Survey) -> Choice;

pub fn choose(siege: &Siege, tower: Part) -> Option<(StackId, Rule)> {
    let survey = Survey::new(siege, Role::Defender, siege.fortress.shot(tower), volley(siege));
    match siege.commanders[Role::Defender as usize].grade {
        Grade::Expert => expert::choose_for_towers(&survey, tower),
        Grade::Advanced if tower == Part::Keep => by_advanced_rules(&leave_to_the_turrets(&survey)),
        Grade::Advanced => by_advanced_rules(&survey),
        Grade::Basic => by_basic_rules(&survey),
    }
}

pub fn still_to_shoot(siege: &Siege) -> impl Iterator<Item = Part> {
    Part::TOWERS
        .into_iter()
        .filter(|&tower| siege.stands(tower) && !siege.towers[tower as usize].is_over())
}

fn volley(siege: &Siege) -> u32 {
    still_to_shoot(siege).map(|tower| siege.fortress.shot(tower)).sum()
}

pub fn by_basic_rules(survey: &Survey) -> Option<(StackId, Rule)> {
    let (siege, choice) = (survey.siege, survey.siege.fortress[Number::BasicChoice]);
    let kind = |id: StackId| match id {
        _ if id.is_clone() => Rule::BasicClone,
        _ if siege[id].has(Gifts::SHOOTS) => Rule::BasicShooter,
        _ if siege[id].has(Gifts::FLIES) => Rule::BasicFlyer,
        _ => Rule::BasicWalker,
    };
    let survey = &if choice == 2 { skip_the_small(survey) } else { *survey };
    let rule = survey.candidates().map(kind).min_by_key(|&rule| rule as u8)?;
    let target = survey.only(&|id| kind(id) == rule).best(&|id| match choice {
        3 => survey.threat(id),
        4 => siege[id].speed().into(),
        _ => siege[id].hex.row as u32,
    });
    Some((target?, rule))
}

/// Skips stacks under 20 hit points or 1% of the army, unless only they can do harm next round.
fn skip_the_small<'a>(survey: &Survey<'a>) -> Survey<'a> {
    let siege = survey.siege;
    let army: u32 = siege.creatures_of(survey.role.enemy()).map(|id| siege[id].life).sum();
    let is_large = |id| siege[id].life >= 2 * 20 && siege[id].life * 100 >= army;
    let harmful = survey.only(&|id| survey.can_harm_next_round(id));
    if harmful.any(&|_| true).is_some() && harmful.any(&is_large).is_none() {
        harmful
    } else {
        survey.rather(&is_large)
    }
}

/// Always 1: the keep does not take a target that a standing side turret can finish.
fn leave_to_the_turrets<'a>(survey: &Survey<'a>) -> Survey<'a> {
    let siege = survey.siege;
    let turret = still_to_shoot(siege).find(|&tower| tower != Part::Keep);
    survey.rather(&|id| {
        !turret.is_some_and(|turret| siege.wipes_out(id, siege.fortress.shot(turret)))
    })
}

/// Always 2: skip a stack that stays stunned through next round, unless the shot wipes it out.
pub fn let_the_stunned_sleep<'a>(survey: &Survey<'a>) -> Survey<'a> {
    let siege = survey.siege;
    survey.rather(&|id| {
        !siege[id].is_stunned_through_next_round() || siege.wipes_out(id, survey.shot)
    })
}

/// Always 3: with Artillery, wait until the attackers have moved, if they can do nothing meanwhile.
pub fn should_wait(siege: &Siege) -> bool {
    let [attacker, defender] = &siege.commanders;
    let is_known_to_lack_ballistics =
        siege.round > 1 && !attacker.skills.contains(Skills::BALLISTICS);
    let life: u32 = siege.creatures_of(Role::Attacker).map(|id| siege[id].life).sum();
    let cannot_quake = attacker.mana < siege.price(Spell::Earthquake) || life <= volley(siege);
    let is_harmless = || {
        let survey = Survey::new(siege, Role::Defender, 0, 0);
        survey.any(&|id| survey.can_harm_next_round(id)).is_none()
    };
    defender.grade > Grade::Basic
        && defender.skills.contains(Skills::ARTILLERY)
        && is_known_to_lack_ballistics
        && cannot_quake
        && is_harmless()
}

/// The first that has a candidate decides.
const ADVANCED: [(Rule, Test); 9] = [
    (Rule::Clone, a_dangerous_clone),
    (Rule::Great, a_great_creature),
    (Rule::ManaThief, a_thief_of_mana),
    (Rule::ManaDrainer, a_drainer_of_mana),
    (Rule::ManaRestorer, a_restorer_of_mana),
    (Rule::ManaOther, any_mana_creature),
    (Rule::Shooter, a_shooter),
    (Rule::Flyer, a_flyer),
    (Rule::Nearest, the_nearest),
];

pub fn by_advanced_rules(survey: &Survey) -> Option<(StackId, Rule)> {
    let survey = &let_the_stunned_sleep(survey);
    ADVANCED.iter().find_map(|(rule, choose)| Some((choose(survey)?, *rule)))
}

/// 1: if it can drain mana, or would do more damage than what this shot could kill elsewhere.
fn a_dangerous_clone(survey: &Survey) -> Choice {
    let siege = survey.siege;
    let saved = |id| u32::from(siege.kills(id, survey.shot)) * siege[id].bite();
    let elsewhere = survey.candidates().filter(|id| !id.is_clone()).map(saved).max().unwrap_or(0);
    let drains = |id: StackId| siege[id].has(Gifts::DRAINS_MANA | Gifts::STEALS_MANA);
    survey.any(&|id| id.is_clone() && (drains(id) || survey.threat(id) > elsewhere))
}

/// 2: of level 7 or more, if it can do harm next round and the towers can kill at least one.
fn a_great_creature(survey: &Survey) -> Choice {
    let siege = survey.siege;
    survey.any(&|id| {
        siege[id].creature.level >= Creature::GREAT
            && survey.can_harm_next_round(id)
            && siege.kills(id, survey.volley) > 0
    })
}

/// 3a: if we can still cast, or have a thief of mana ourselves and the enemy has some.
fn a_thief_of_mana(survey: &Survey) -> Choice {
    let (siege, role) = (survey.siege, survey.role);
    let is_thief = |id: StackId| siege[id].has(Gifts::STEALS_MANA);
    let is_at_stake = siege.can_cast(role)
        || siege.creatures_of(role).any(is_thief) && siege.mana(role.enemy()) > 0;
    survey.any(&|id| is_at_stake && is_thief(id))
}

/// 3b: one that only drains, if the towers still to shoot can wipe it out this round.
fn a_drainer_of_mana(survey: &Survey) -> Choice {
    let siege = survey.siege;
    survey.any(&|id| {
        siege[id].creature.gifts & Gifts::MANA == Gifts::DRAINS_MANA
            && siege.wipes_out(id, survey.volley)
    })
}

/// 3c: if it can be killed this round.
fn a_restorer_of_mana(survey: &Survey) -> Choice {
    survey.any(&|id| {
        survey.siege[id].has(Gifts::RESTORES_MANA) && survey.siege.wipes_out(id, survey.volley)
    })
}

/// 3d.
fn any_mana_creature(survey: &Survey) -> Choice {
    survey.any(&|id| survey.siege[id].has(Gifts::MANA))
}

/// 4: no range or wall penalty; area attack; no melee penalty; not blocked.
fn a_shooter(survey: &Survey) -> Choice {
    let siege = survey.siege;
    survey.only(&|id| siege.has_shots(id)).best(&|id| {
        let (stack, is_free) = (&siege[id], !siege.is_blocked(id));
        let is_clear =
            siege.creatures_of(survey.role).any(|own| siege.shot(id, own) == stack.might());
        in_order(
            &[is_clear, stack.has(Gifts::AREA), stack.has(Gifts::NO_MELEE_PENALTY), is_free]
                .map(u8::from),
        )
    })
}

/// 5: can cross the wall next round; area attack; most retaliations; other abilities.
fn a_flyer(survey: &Survey) -> Choice {
    let siege = survey.siege;
    survey.only(&|id| siege[id].has(Gifts::FLIES)).best(&|id| {
        let (stack, Creature { retaliations, gifts, .. }) = (&siege[id], siege[id].creature);
        let from_wall = if survey.role == Role::Defender {
            WALL_COLUMN - stack.hex.col
        } else {
            stack.hex.col - WALL_COLUMN
        };
        let can_cross = from_wall < stack.speed().into();
        in_order(&[
            can_cross.into(),
            stack.has(Gifts::AREA).into(),
            retaliations,
            gifts.bits().count_ones() as u8,
        ])
    })
}

/// 6: by nearness to the defenders, and speed.
fn the_nearest(survey: &Survey) -> Choice {
    let siege = survey.siege;
    survey.best(&|id| {
        let apart =
            siege.creatures_of(survey.role).map(|own| siege[own].hex.distance(siege[id].hex)).min();
        in_order(&[!survey.steps(id), !(apart.unwrap_or(0) as u8), siege[id].speed()])
    })
}
