//! The list windows of the advanced rules: air wings, countries, and what they share with the shop.

use super::aiming;
use crate::base::text::text;
use crate::base::wording::{capital, counted, side_name};
use crate::media::gfx::colour::{ACCENT, STEEL, TEXT, TEXT_DIM, side_text};
use crate::media::gfx::{Canvas, Colour, LINE, Rect, Style};
use crate::platform::Key;
use crate::ui::shell::{Backdrop, ButtonRow, Flow, List, ListAction, Menu, Shell, Signal};
use crate::wargame::board::{Side, Traits, UnitType};
use crate::wargame::rules::advanced::Verb;
use crate::wargame::rules::config::Tunable;
use crate::wargame::rules::game::{Order, View};
use crate::wargame::screens::paint::{COUNTRY_COLOURS, Counter, MAP};
use crate::wargame::screens::play::map_screen::MapScreen;
use crate::wargame::screens::play::orders;
use crate::wargame::screens::wording::type_name;

const MOST_ROWS: usize = 12;
/// High enough for a unit's sign.
const ROW: i32 = 10;

/// A window with some lines of text, a list, and a button that acts on the chosen row.
pub struct ListWindow<'a> {
    pub title: &'a str,
    pub text: &'a str,
    pub button: &'a str,
    pub count: usize,
    /// Headings for the columns, each with where it ends in a row. They take the text's last line.
    pub headings: &'a [(i32, &'a str)],
    pub draw_row: fn(&mut Canvas, Rect, View, usize),
}

/// Returns the row that the player chose.
pub fn choose(
    screen: &mut MapScreen,
    shell: &mut Shell,
    content: &ListWindow,
) -> Flow<Option<usize>> {
    let list_height = content.count.clamp(3, MOST_ROWS) as i32 * ROW + 2;
    let window = MAP.centred(MAP.width - 4, 26 + 3 * LINE + list_height + 4 + ButtonRow::HEIGHT);
    let inside = Canvas::window_inside(window, true);
    let mut list = List::new(
        Rect { y: inside.y + 3 * LINE + 1, height: list_height, ..inside },
        content.count,
    )
    .with_rows_of(ROW);
    let labels = [content.button, "\tC\tlose"];
    let mut buttons = ButtonRow::new(inside, &labels);
    screen.paint(shell.canvas);
    loop {
        shell.canvas.window(window, content.title);
        shell.canvas.paragraph(Rect { height: 3 * LINE, ..inside }, content.text, TEXT_DIM);
        for &(end, heading) in content.headings {
            let (x, y) = (inside.x + 4 + end, inside.y + 2 * LINE + 1);
            shell.canvas.text(x, y, heading, Style::new(ACCENT).right());
        }
        buttons.draw(shell.canvas);
        list.draw(shell.canvas, &mut |canvas, row, index| {
            (content.draw_row)(canvas, row.moved(0, 2), screen.game.view(), index);
        });
        while let Some(signal) = shell.wait_over(screen)? {
            match (list.handle(signal), buttons.handle(shell.canvas, signal)) {
                (Some(ListAction::Moved), _) => break,
                (Some(ListAction::Clicked), _) | (_, Some(0)) => {
                    return Ok(Some(list.chosen()));
                }
                (_, None) if signal != Signal::Key(Key::Escape) => {}
                _ => return Ok(None),
            }
        }
    }
}

pub fn command_wings(screen: &mut MapScreen, shell: &mut Shell) -> Flow {
    const MISSIONS: [(&str, Verb); 5] = [
        ("\tS\tcout", Verb::Scout),
        ("S\tt\trike", Verb::Strike),
        ("Fly \tc\tover", Verb::Cover),
        ("Change \tb\tase", Verb::Rebase),
        ("Se\tl\tl", Verb::Scrap),
    ];
    let text = "Each flies one mission a turn. A strike joins a battle in the target phase. Cover lasts through the enemy's turn.";
    let count = screen.game.view().wings().len();
    let content = ListWindow {
        title: "Air wings",
        text,
        button: "\tM\tission",
        count,
        headings: &[],
        draw_row: draw_wing,
    };
    let Some(wing) = choose(screen, shell, &content)?.filter(|_| count > 0) else { return Ok(()) };
    let view = screen.game.view();
    let is_fighter = view.rules()[view.wings()[wing].kind].traits.contains(Traits::FIGHTER);
    let is_disabled =
        |verb: Verb| !verb.phases().contains(&view.phase()) || verb == Verb::Cover && !is_fighter;
    let chosen = usize::from(view.has_battles());
    let disabled =
        MISSIONS.iter().rfold(0, |bits, item| bits << 1 | u32::from(is_disabled(item.1)));
    let items = MISSIONS.map(|(label, _)| label);
    let base = screen.game.view().wings()[wing].base;
    match (Menu { place: MAP, disabled, chosen, ..Menu::new("Mission", &items) })
        .run(shell, screen)?
    {
        Some(4) => orders::give(
            screen,
            shell,
            Order::Advanced(Verb::Scrap.with(wing as u8, Default::default())),
        ),
        Some(item) => aiming::begin(screen, shell, MISSIONS[item].1.with(wing as u8, base)),
        None => {}
    }
    Ok(())
}

pub fn send_envoy(screen: &mut MapScreen, shell: &mut Shell) -> Flow {
    let (view, tuning) = (screen.game.view(), screen.game.view().rules().tuning);
    let [price, tilt, passage, alliance] =
        [Tunable::CourtPrice, Tunable::CourtTilt, Tunable::Passage, Tunable::Alliance]
            .map(|tunable| tuning[tunable]);
    let text = text!(
        "You have \t{}\t points. An envoy costs {price} and wins {tilt}. At {passage} a country grants passage, and at {alliance} it joins. Cross its border before, and it joins the enemy.",
        view.points()
    );
    let count = view.map().countries.len();
    let content = ListWindow {
        title: "Diplomacy",
        text: &text,
        button: "Send an \te\tnvoy",
        count,
        headings: &[],
        draw_row: draw_country,
    };
    if let Some(country) = choose(screen, shell, &content)? {
        orders::give(
            screen,
            shell,
            Order::Advanced(Verb::Court.with(country as u8, Default::default())),
        );
    }
    Ok(())
}

/// Starts a row with a type's sign and name.
pub fn draw_type(canvas: &mut Canvas, row: Rect, side: Side, kind: &UnitType, ink: Colour) {
    Counter::new(side, kind.symbol, kind.strength).draw_sign(canvas, row.x - 2, row.y - 2);
    canvas.text(row.x + 16, row.y, &text!("{}", capital(type_name(&kind.name))), ink);
}

fn draw_wing(canvas: &mut Canvas, row: Rect, view: View, index: usize) {
    let wing = &view.wings()[index];
    draw_type(canvas, row, view.side(), &view.rules()[wing.kind], TEXT);
    canvas.text(row.x + 76, row.y, &text!("strength {} at {}", wing.strength, wing.base), TEXT_DIM);
    canvas.text(row.right(), row.y, wing.mission.name(), Style::new(ACCENT).right());
}

fn draw_country(canvas: &mut Canvas, row: Rect, view: View, index: usize) {
    let (country, stance) = (&view.map().countries[index], &view.advanced().stances[index]);
    canvas.text(row.x, row.y, &country.name, COUNTRY_COLOURS[index]);
    let right = Style::new(TEXT).right();
    if let Some(ally) = stance.ally {
        canvas.text(row.right(), row.y, &text!("has joined {}", side_name(ally)), right);
        return;
    }
    canvas.text(row.x + 76, row.y, &text!("{}", counted(country.army.into(), "unit")), TEXT_DIM);
    let (middle, length) = (row.x + 122, i32::from(stance.leaning).abs() / 10);
    let (side, x) =
        if stance.leaning > 0 { (Side::Blue, middle - length) } else { (Side::Red, middle) };
    canvas.fill(Rect::new(middle - 10, row.y + 1, 20, 4), STEEL[5]);
    canvas.fill(Rect::new(x, row.y + 1, length, 4), side_text(side));
    canvas.fill(Rect::new(middle, row.y, 1, 6), TEXT);
    let passage = match stance.passage {
        [false, false] => "closed",
        [true, false] => "open to Blue",
        [false, true] => "open to Red",
        [true, true] => "open to both",
    };
    canvas.text(
        row.right(),
        row.y,
        &text!("{:+}, {passage}", stance.leaning_to(view.side())),
        right,
    );
}
