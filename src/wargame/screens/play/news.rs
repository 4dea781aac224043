//! Shows the events of the advanced rules.

use super::PlayScreen;
use crate::base::hex::Hex;
use crate::base::text::{Text, text};
use crate::base::wording::{capital, counted, side_name};
use crate::media::scenes::EXPLOSION_FRAMES;
use crate::media::sound::Effect;
use crate::ui::shell::{Flow, Shell};
use crate::wargame::board::{Side, TypeId};
use crate::wargame::rules::advanced::{AdvancedEvent, AdvancedOrder, Subject, Topic};
use crate::wargame::rules::classic::Casualty;
use crate::wargame::rules::game::View;
use crate::wargame::screens::paint::Counter;

const FLIGHT_MILLIS: u32 = 400;
const BLAST_FRAME_MILLIS: u32 = 35;

/// In the order of [`Topic`]. `*` is the type or country, `@` the hex, `#` the amount, `&` the side,
/// and `%` the amount as a leaning toward the viewer.
const SENTENCES: [&str; 29] = [
    "Enemy * sighted at @",
    "Enemy * went out of sight from @",
    "Halted by what was found at @",
    "* at @ is \tout of supply\t",
    "* at @ is \tstarving\t",
    "* at @ is back to strength #",
    "* scouted around @",
    "* joins the attack on @, adding #",
    "* flies cover over @",
    "* is now based at @",
    "Flak from @ rolled #",
    "&'s * rose to intercept, and rolled #",
    "&'s * was hit, and has # left",
    "A minefield was laid at @",
    "A minefield was found at @",
    "* ran onto \tmines\t at @",
    "The minefield at @ was cleared",
    "The bridge at @ was \tblown\t",
    "* split, with # at @",
    "* merged, to # at @",
    "* was bought for #",
    "* was sold for #",
    "* was placed at @",
    "& got # points",
    "&'s envoy: * leans %",
    "* grants & \tpassage\t",
    "* \tjoins\t &, with # units",
    "No room near @: # did not come",
    "The army is full: # did not come",
];

pub fn words(news: &AdvancedEvent, view: View) -> Text {
    let subject = match news.topic.line().1 {
        Subject::Type => &view.rules()[TypeId(news.subject)].name,
        Subject::Country => &view.map().countries[usize::from(news.subject)].name,
        Subject::Nothing => "",
    };
    let sentence = core::fmt::from_fn(|out| {
        SENTENCES[news.topic as usize].chars().try_for_each(|letter| match letter {
            '*' => out.write_str(subject),
            '@' => write!(out, "{}", news.at),
            '#' => write!(out, "{}", news.amount),
            '%' => write!(
                out,
                "{:+}",
                if view.side() == Side::Blue { news.amount } else { -news.amount }
            ),
            '&' => out.write_str(side_name(news.side)),
            _ => write!(out, "{letter}"),
        })
    });
    text!("{}", capital(&text!("{sentence}")))
}

impl PlayScreen<'_> {
    pub(super) fn show_news(&mut self, shell: &mut Shell, news: &AdvancedEvent) -> Flow {
        use Topic::*;
        let sentence = text!("{}.", words(news, self.view()));
        match news.topic {
            Blown | Joined => self.take_stock_of_map(),
            Mined | Cleared | Split | Merged | Sold | Placed => self.selected = None,
            _ => {}
        }
        if self.is_own_turn() {
            let (effect, is_minor) = match news.topic {
                Spotted | MineFound => (Some(Effect::Target), true),
                Halted | CutOff => (Some(Effect::Refuse), false),
                Mined | Cleared | Split | Merged | Bought | Sold | Courted => {
                    (Some(Effect::Bridge), false)
                }
                Flak | Intercepted => (Some(Effect::Fire), false),
                Passage | Joined => (Some(Effect::Reinforcement), false),
                Starved | Downed | MineHit | Blown => (None, false),
                _ => (None, true),
            };
            effect.into_iter().for_each(|effect| shell.sound.play(effect));
            if news.topic == Paid && self.notice.is_empty() {
                self.notice = text!(
                    "You have {} points. \tA\t has the ways to spend them.",
                    self.view().points()
                );
            } else if !is_minor || self.notice.is_empty() {
                self.notice = sentence.clone();
            }
            if news.topic == Joined {
                self.cursor = news.at;
                self.bring_into_view(news.at);
                return shell.tell(self, "War", &sentence);
            }
            // A notice alone could be replaced by the next one before it is read.
            if let Some(reason) = news.topic.reason().filter(|_| news.side == self.viewer) {
                self.cursor = news.at;
                self.bring_into_view(news.at);
                let units = counted(news.amount as usize, "new unit");
                let text = text!("{units} could not come to {}: {reason}.", news.at);
                return shell.tell(self, "Reinforcements", &text);
            }
        }
        let millis = self.scaled(shell, BLAST_FRAME_MILLIS);
        if matches!(news.topic, Blown | MineHit | Downed | Struck) && millis > 0 {
            shell.sound.play(Effect::Explosion);
            self.bring_into_view(news.at);
            self.show_blast(shell, news.at, millis)?;
        }
        Ok(())
    }

    /// Adds a loss outside a battle to the notice that gave its cause.
    pub(super) fn note_loss(&mut self, casualty: Casualty) {
        let fate = match casualty {
            Casualty::Weakened { loss, .. } => text!("It loses \t{loss}\t."),
            _ => text!("It is \tlost\t."),
        };
        let cause = &self.notice
            [..self.notice.bytes().position(|byte| byte == b'.').map_or(0, |end| end + 1)];
        self.notice = text!("{cause} {fate}");
    }

    /// Returns whether the player cut it short.
    pub(super) fn show_blast(&mut self, shell: &mut Shell, at: Hex, millis: u32) -> Flow<bool> {
        for frame in 0..EXPLOSION_FRAMES {
            self.draw_map(shell.canvas, false);
            self.map.draw_explosion(shell.canvas, at, frame);
            if self.linger(shell, millis)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn show_flight(&mut self, shell: &mut Shell, order: AdvancedOrder) -> Flow {
        let wing = self.view().wings()[usize::from(order.number)];
        let counter =
            Counter::new(self.viewer, self.view().rules()[wing.kind].symbol, wing.strength);
        self.show_travel(shell, counter, &[order.at, wing.base], FLIGHT_MILLIS)
    }
}
