use super::colour::{ACCENT, BLACK, TEXT, WHITE};
use super::*;
use crate::base::dice::Random;
use crate::base::text::{Text, text};
use crate::platform::{HEIGHT, WIDTH};
use crate::testing::monitor::Monitor;

static RAGGED: Sprite =
    Sprite::new(6, &[0, 0, 0, 0, 0, 7, 1, 0, 2, 3, 4, 5, 0, 0, 0, 0, 0, 0, 9, 8, 0, 0, 0, 0]);
static STAMP: Stamp = Stamp::of(&RAGGED);

fn canvas() -> Box<Canvas> {
    Box::new(Canvas::new())
}

/// Each pixel that is not colour 0, with its place.
fn drawn_pixels(canvas: &Canvas) -> Vec<(i32, i32, Colour)> {
    let places = (0..HEIGHT as i32).flat_map(|y| (0..WIDTH as i32).map(move |x| (x, y)));
    let pixels = places.zip(canvas.frame()).map(|((x, y), &colour)| (x, y, colour));
    pixels.filter(|pixel| pixel.2 != 0).collect()
}

/// May lie partly or wholly off the screen.
fn any_area(random: &mut Random) -> Rect {
    let [x, y, width, height] = [400, 280, 120, 80].map(|bound| random.below(bound) as i32);
    Rect::new(x - 60, y - 50, width + 1, height + 1)
}

/// Draws one thing of any kind, anywhere.
fn draw_anything(canvas: &mut Canvas, random: &mut Random) {
    static DOTS: Stencil = Stencil { width: 5, height: 4, dots: &[[0, 0], [4, 1], [2, 3]] };
    static RUNS: Mural = Mural { width: 9, height: 2, runs: &[[3, 0], [6, 20], [8, 30], [1, 0]] };
    let (area, colour) = (any_area(random), 1 + random.below(255) as Colour);
    let Rect { x, y, width, height } = area;
    match random.below(15) {
        0 => canvas.fill(area, colour),
        1 => canvas.outline(area, colour),
        2 => canvas.line((x, y), any_area(random).centre(), colour),
        3 => canvas.ellipse((x, y), width / 2, height / 2, colour),
        4 => canvas.plot(x, y, colour),
        5 => canvas.sprite(&icon::POINTER, x, y),
        6 => canvas.stencil(&DOTS, x, y, colour),
        7 => canvas.mural(&RUNS, (x, y), width % 2 == 0, &|ink| ink + 1),
        8 => _ = canvas.text(x, y, "Wavy \tjump\t 7", colour),
        9 => _ = canvas.text(x, y, "Gilt", Style::TITLE),
        10 => _ = canvas.paragraph(area, "Several words that have to be wrapped", colour),
        11 => canvas.button(area, "\tO\tK", ButtonState::Focused),
        12 => _ = canvas.window(area, "Title"),
        13 => canvas.stamp(&STAMP, x, y),
        _ => canvas.darken(area),
    }
}

#[test]
fn a_clip_hides_what_is_outside_it_and_changes_nothing_within() {
    for seed in 0..40 {
        let clip = any_area(&mut Random(seed + 1000)).inset(-20, -20);
        let [whole, clipped] = [Rect::SCREEN, clip].map(|clip| {
            let (mut canvas, mut random) = (canvas(), Random(seed));
            canvas.set_clip(clip);
            (0..60).for_each(|_| draw_anything(&mut canvas, &mut random));
            drawn_pixels(&canvas)
        });
        let inside: Vec<_> = whole.into_iter().filter(|&(x, y, _)| clip.contains(x, y)).collect();
        assert!(inside == clipped, "seed {seed}");
    }
}

#[test]
fn the_screen_follows_every_change_and_the_pointer_leaves_no_trail() {
    let (mut canvas, mut monitor, mut random) = (canvas(), Monitor::new(), Random(1));
    for step in 0..600 {
        draw_anything(&mut canvas, &mut random);
        if step % 10 == 0 {
            let [across, down] = [0; 2].map(|_| random.below(41) as i32 - 20);
            canvas.scroll(any_area(&mut random), across, down);
        }
        let (x, y) = (random.below(320) as i32, random.below(200) as i32);
        canvas.set_pointer(Some((x, y)));
        canvas.present(&mut monitor);

        let mut expected = self::canvas();
        expected.picture(Rect::SCREEN, canvas.frame());
        expected.sprite(&icon::POINTER, x, y);
        assert!(monitor.pixels == expected.frame(), "step {step}");
    }
}

#[test]
fn a_stamp_draws_what_its_sprite_does() {
    for (x, y) in [(0, 0), (101, 50), (314, 196), (317, 198), (-3, -1)] {
        let [mut stamped, mut drawn] = [canvas(), canvas()];
        stamped.fill(Rect::SCREEN, WHITE);
        drawn.fill(Rect::SCREEN, WHITE);
        stamped.stamp(&STAMP, x, y);
        drawn.sprite(&RAGGED, x, y);
        assert!(stamped.frame() == drawn.frame(), "at {x},{y}");
    }
}

#[test]
fn only_what_changed_is_copied() {
    let (mut canvas, mut monitor) = (canvas(), Monitor::new());
    canvas.plot(0, 0, WHITE);
    canvas.plot(319, 199, WHITE);
    for _ in 0..2 {
        canvas.present(&mut monitor);
        assert_eq!(monitor.copied, 2 * 16 * 4);
    }
}

#[test]
fn scrolling_slides_the_pixels_inside_its_area() {
    for (across, down) in [(3, 2), (-3, -2), (4, -1), (-4, 1), (5, 0)] {
        let mut canvas = canvas();
        canvas.plot(50, 50, WHITE);
        canvas.plot(100, 50, BLACK);
        canvas.scroll(Rect::new(40, 40, 20, 20), across, down);
        let mut pixels = drawn_pixels(&canvas);
        pixels.sort();
        assert_eq!(pixels, [(50 + across, 50 + down, WHITE), (100, 50, BLACK)]);
    }
}

#[test]
fn text_covers_the_width_that_its_font_measures() {
    for character in '!'..='~' {
        let (mut canvas, text) = (canvas(), format!("H{character}H"));
        canvas.text(10, 10, &text, TEXT);
        let right = drawn_pixels(&canvas).iter().map(|pixel| pixel.0).max();
        assert_eq!(right, Some(9 + BODY.width(&text)), "{character}");
    }
}

#[test]
fn tabs_switch_the_accent_and_take_no_room() {
    let mut canvas = canvas();
    canvas.text(0, 0, "H\tH\tH", TEXT);
    let advance = BODY.width("H") + 1;
    for (x, _, colour) in drawn_pixels(&canvas) {
        assert_eq!(colour, [TEXT, ACCENT, TEXT][(x / advance) as usize]);
    }
}

#[test]
fn letters_that_the_font_lacks_get_the_nearest() {
    let [fancy, plain] = ["Béziers’ 城", "Beziers' ?"].map(|text| {
        let mut canvas = canvas();
        canvas.text(0, 0, text, TEXT);
        drawn_pixels(&canvas)
    });
    assert_eq!(fancy, plain);
}

#[test]
fn lines_break_at_spaces_and_then_within_words() {
    let wrap = |text, like| BODY.wrap(text, BODY.width(like)).collect::<Vec<_>>();
    assert_eq!(wrap("one two one\n\ntwo", "one two"), ["one two", "one", "", "two"]);
    assert_eq!(wrap("ooooo", "oo"), ["oo", "oo", "o"]);
    assert_eq!(wrap("éé", ""), ["é", "é"]);
}

#[test]
fn text_that_does_not_fit_stays_in_its_box_and_is_counted() {
    let (area, long) = (Rect::new(20, 20, 40, 2 * LINE), "far too many words for so small a box");
    let mut canvas = canvas();
    canvas.text_in(area, "fits", TEXT);
    assert_eq!(canvas.overflows(), 0);
    canvas.text_in(area, long, TEXT);
    canvas.paragraph(area, long, TEXT);
    assert_eq!(canvas.overflows(), 2);
    assert!(drawn_pixels(&canvas).iter().all(|&(x, y, _)| area.contains(x, y)));
    canvas.text(310, 0, long, TEXT);
    assert_eq!(canvas.overflows(), 3);
}

#[test]
fn a_number_reads_as_it_would_if_formatted() {
    for number in (0..=1001).chain([65_535, 1_000_000, u32::MAX]) {
        assert_eq!(*Text::number(number), number.to_string());
    }
}

#[test]
fn a_text_that_runs_out_of_room_says_so() {
    let text = text!("{}", "é".repeat(200));
    assert!(text.len() == Text::CAPACITY + "…".len() && text.ends_with("é…"));
    assert_eq!(&*Text::from_bytes(b"A\xFF\n"), "A??");
}
