//! The ballista: the towers' rules, among the enemies that are worth its bolt.

use super::survey::Survey;
use super::{Creature, Grade, Rule, Siege, StackId, expert, towers};

pub fn choose(siege: &Siege, ballista: StackId) -> Option<(StackId, Rule)> {
    let (role, might) = (ballista.role(), siege[ballista].might());
    let survey = Survey::new(siege, role, might, might);
    let is_near = |id| siege.is_in_full_range(ballista, id);
    let is_prize = |id: StackId| id.is_clone() || siege[id].creature.level >= Creature::GREAT;
    let survey = survey.only(&|id| match is_near(id) {
        true => survey.can_harm_next_round(id),
        false => is_prize(id) && siege.kills(id, siege.shot(ballista, id)) > 0,
    });
    let (target, rule) = match siege.commanders[role as usize].grade {
        Grade::Basic => towers::by_basic_rules(&survey),
        Grade::Advanced => towers::by_advanced_rules(&survey),
        Grade::Expert => expert::choose_alone(&survey, &|id| siege.shot(ballista, id))
            .map(|id| (id, Rule::Expert)),
    }?;
    Some((target, if is_near(target) { rule } else { Rule::FarKill }))
}
