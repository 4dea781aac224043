//! The computer's order for the stack whose turn it is.

use super::survey::Survey;
use super::{
    Area, Charms, Gifts, Grade, Number, Order, Part, Role, Siege, Spell, StackId, Turn,
    WALL_COLUMN, expert, towers,
};

/// The attacker gives up when the defenders have this many times its life.
const HOPELESS: u32 = 5;

impl Siege {
    /// Always one that passes its check, if a stack is to act.
    pub fn advise(&self) -> Order {
        let Some(id) = self.stack_to_act() else { return Order::Defend };
        let role = id.role();
        let life = |role| self.creatures_of(role).map(|id| self[id].life).sum::<u32>();
        if role == Role::Attacker && self.round > 2 && life(role) * HOPELESS < life(role.enemy()) {
            return Order::Withdraw;
        }
        if role == Role::Defender && self[id].turn == Turn::Fresh && towers::should_wait(self) {
            return Order::Wait;
        }
        self.advise_spell(role)
            .or_else(|| self.advise_attack(id))
            .or_else(|| self.advise_step(id))
            .unwrap_or(Order::Defend)
    }

    fn is_expert(&self, role: Role) -> bool {
        self.commanders[role as usize].grade == Grade::Expert
    }

    fn advise_spell(&self, role: Role) -> Option<Order> {
        if self.commanders[role as usize].has_cast || !self.can_cast(role) {
            return None;
        }
        let bolt = 2 * u32::from(self.fortress[Number::BoltDamage]);
        let survey = Survey::new(self, role, bolt, bolt);
        let awake = survey.only(&|id| self[id].stun == 0);
        let fiercest = awake.only(&|id| survey.threat(id) > bolt).best(&|id| survey.threat(id));
        let struck = if self.is_expert(role) { expert::with_the_catapult(&awake) } else { awake };
        let shooter = self
            .creatures_of(role)
            .filter(|&id| self.can_shoot(id))
            .max_by_key(|&id| self[id].might());
        let is_shut_out = self.breaches().is_empty()
            && self.creatures_of(role).any(|id| !self[id].has(Gifts::SHOOTS | Gifts::FLIES));
        let wishes = [
            (Spell::Earthquake, self.creatures_of(role).next().filter(|_| is_shut_out)),
            (Spell::Blind, fiercest),
            (Spell::Clone, shooter.filter(|&id| self[id].might() > bolt)),
            (Spell::Bolt, expert::choose_alone(&struck, &|_| bolt)),
            (Spell::Curse, fiercest.filter(|&id| !self[id].charms.contains(Charms::CURSED))),
            (Spell::Bless, shooter.filter(|&id| !self[id].charms.contains(Charms::BLESSED))),
        ];
        wishes.into_iter().find_map(|(spell, target)| {
            let at = self[target?].hex;
            self.check_spell(role, spell, at).is_ok().then_some(Order::Cast(spell, at))
        })
    }

    /// Goes for what it can cost the enemy most. Defenders keep to the wall, but an expert's may
    /// go out after the catapult.
    fn advise_attack(&self, id: StackId) -> Option<Order> {
        let (role, is_shot) = (id.role(), self.can_shoot(id));
        let mut posts = self.reach(id);
        if role == Role::Defender && !self.is_expert(role) {
            posts = Area::of(
                posts.hexes().filter(|hex| hex.col >= WALL_COLUMN - 1 || *hex == self[id].hex),
            );
        }
        let within = if is_shot { !Area::default() } else { posts.grown() };
        let has_towers = Part::TOWERS.into_iter().any(|tower| self.stands(tower));
        let worth = |enemy: StackId| {
            let (stack, toll) = (
                &self[enemy],
                self.toll(enemy, if is_shot { self.shot(id, enemy) } else { self.blow(id) }),
            );
            let is_sapper =
                enemy.machine() == Some(super::Machine::Catapult) || stack.has(Gifts::BREAKS_WALLS);
            let bite = stack.bite()
                + if is_sapper && has_towers && role == Role::Defender && self.is_expert(role) {
                    self.fortress.shot(Part::Keep)
                } else {
                    0
                };
            let worth = 16 * toll * bite / stack.health() + toll.min(1);
            if stack.is_stunned_through_next_round() {
                worth / 8
            } else {
                worth << u8::from(stack.has(Gifts::SHOOTS))
            }
        };
        let enemies = self.all_of(role.enemy()).filter(|&enemy| within.contains(self[enemy].hex));
        let wall = || {
            let walls = Part::ALL.into_iter().filter(|part| self.approach(id, part.hex()).is_ok());
            walls.min_by_key(|&part| self.parts[part as usize]).map(Part::hex)
        };
        let target = enemies.max_by_key(|&enemy| worth(enemy)).map(|enemy| self[enemy].hex);
        target.or_else(|| self[id].has(Gifts::BREAKS_WALLS).then(wall)?).map(Order::Attack)
    }

    /// Attackers close in, or gather before the gate. Defenders stir only for those who are inside.
    fn advise_step(&self, id: StackId) -> Option<Order> {
        let (role, stack, reach) = (id.role(), &self[id], self.reach(id));
        let prey = self.creatures_of(role.enemy()).map(|enemy| self[enemy].hex);
        let mut near =
            Area::of(prey.filter(|hex| role == Role::Attacker || hex.col >= WALL_COLUMN));
        let open = if stack.has(Gifts::FLIES) { !Area::default() } else { self.ground(role) };
        while (near & reach).is_empty() {
            let wider = near.spread(open, 1);
            if wider == near {
                let post = reach.hexes().min_by_key(|hex| hex.distance(Part::Gate.hex()));
                return post
                    .filter(|&hex| {
                        role == Role::Attacker
                            && hex.distance(Part::Gate.hex()) < stack.hex.distance(Part::Gate.hex())
                    })
                    .map(Order::Step);
            }
            near = wider;
        }
        (near & reach).hexes().next().filter(|_| !near.contains(stack.hex)).map(Order::Step)
    }
}
