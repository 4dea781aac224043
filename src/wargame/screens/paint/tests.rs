use super::*;
use crate::base::dice::Random;
use crate::base::hex::{Direction, Hex};
use crate::media::gfx::{Canvas, Colour, colour};
use crate::media::scenes::{EXPLOSION_FRAMES, SHOT_FRAMES};
use crate::platform::WIDTH;
use crate::testing;
use crate::testing::monitor::Monitor;
use crate::wargame::board::{Board, Map, PathGrid, Roads, Side, Symbol, Terrain};
use crate::wargame::mapgen;
use crate::wargame::rules::config::Rules;

const ZOOMS: [Zoom; 2] = [Zoom::Normal, Zoom::WholeFront];

struct Fixture {
    board: Box<Board>,
    rules: Rules,
    marks: Box<Marks>,
    cursor: Option<Hex>,
}

impl Fixture {
    /// A random map, with six units in its corner.
    fn new(width: u8, height: u8) -> Self {
        let army = "blue armor 0,0\nblue artillery 1,1\nblue marines 2,0\n\
            red infantry 3,3\nred airborne 2,2\nred engineers 0,3";
        let session =
            testing::session(&format!("size 4 4\nterrain\n{}", "....\n".repeat(4)), army, 1);
        let mut board = Box::new(Board::new());
        mapgen::generate(&mut board.map, width, height, 7, &mut PathGrid::new());
        for (_, unit) in session.game().board.units() {
            board.add(*unit, unit.hex());
        }
        Self { board, rules: session.game().rules, marks: Box::new(Marks::new()), cursor: None }
    }

    fn update(&self, map: &mut MapView, canvas: &mut Canvas) {
        let Self { board, rules, marks, cursor } = self;
        map.update(canvas, &Scene { board, rules, marks, cursor: *cursor, has_arrows: true });
    }

    fn painted_afresh(&self, view: Viewport) -> Box<Canvas> {
        let (mut map, mut canvas) = (MapView::new(), Box::new(Canvas::new()));
        map.view = view;
        self.update(&mut map, &mut canvas);
        canvas
    }
}

fn view_of(map: &Map, zoom: Zoom, centre: Hex) -> Viewport {
    let mut view = Viewport::new();
    view.fit(map);
    if zoom != view.zoom() {
        view.toggle_zoom(centre);
    }
    view.centre_on(centre);
    view
}

fn pixels(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| (x, y)))
}

fn at(canvas: &Canvas, (x, y): (i32, i32)) -> Colour {
    canvas.frame()[y as usize * WIDTH + x as usize]
}

/// Each painting shades the hexes whose number has one bit set. The paintings in which a pixel
/// changes then spell the number of the hex that drew it, with no help from the geometry.
#[test]
fn every_pixel_of_the_map_picks_the_hex_drawn_there() {
    let centres = [(0, 0), (25, 20), (26, 21), (127, 63)].map(|(col, row)| Hex::new(col, row));
    for (width, height) in [(4, 4), (9, 7), (13, 10), (128, 64)] {
        let mut fixture = Fixture::new(width, height);
        fixture.board.clear_units();
        let hexes: Vec<Hex> = fixture.board.map.hexes().collect();
        for (zoom, centre) in ZOOMS.into_iter().flat_map(|zoom| centres.map(|hex| (zoom, hex))) {
            let view = view_of(&fixture.board.map, zoom, centre);
            let plain = fixture.painted_afresh(view);
            let mut numbers = vec![0; pixels(MAP).count()];
            for bit in 0..=hexes.len().ilog2() {
                for (&hex, _) in hexes.iter().zip(1..).filter(|(_, number)| number >> bit & 1 != 0)
                {
                    fixture.marks.add(fixture.board.map.cell(hex), Mark::FOG);
                }
                let shaded = fixture.painted_afresh(view);
                for (number, pixel) in numbers.iter_mut().zip(pixels(MAP)) {
                    *number |= usize::from(at(&shaded, pixel) != at(&plain, pixel)) << bit;
                }
                fixture.marks.clear(Mark::FOG);
            }
            for (number, (x, y)) in numbers.into_iter().zip(pixels(MAP)) {
                let drawn = number.checked_sub(1).map(|index| hexes[index]);
                assert_eq!(view.hex_at(x, y), drawn, "at {x},{y} in {view:?}");
                assert_ne!(at(&plain, (x, y)), 0, "nothing is drawn at {x},{y} in {view:?}");
            }
        }
    }
}

#[test]
fn the_map_neither_draws_nor_picks_outside_its_frame() {
    let fixture = Fixture::new(60, 40);
    for zoom in ZOOMS {
        let view = view_of(&fixture.board.map, zoom, Hex::new(30, 20));
        let canvas = fixture.painted_afresh(view);
        for (x, y) in pixels(Rect::SCREEN).filter(|&(x, y)| !MAP.contains(x, y)) {
            assert_eq!((at(&canvas, (x, y)), view.hex_at(x, y)), (0, None));
        }
    }
}

#[test]
fn counters_marks_and_the_cursor_stay_inside_their_hex() {
    let hex = Hex::new(1, 1);
    for zoom in ZOOMS {
        let mut fixture = Fixture::new(20, 20);
        let view = view_of(&fixture.board.map, zoom, hex);
        fixture.marks.add(fixture.board.map.cell(hex), Mark::HIDDEN);
        let bare = fixture.painted_afresh(view);
        for mark in Mark::all() {
            fixture.marks.clear(Mark::all());
            fixture.marks.add(fixture.board.map.cell(hex), mark);
            fixture.cursor = Some(hex);
            let dressed = fixture.painted_afresh(view);
            let changed = pixels(MAP).filter(|&pixel| at(&bare, pixel) != at(&dressed, pixel));
            let mut owners: Vec<_> = changed.map(|(x, y)| view.hex_at(x, y)).collect();
            owners.dedup();
            assert!(pixels(MAP).all(|pixel| at(&dressed, pixel) != 0), "a hole around the counter");
            assert_eq!(owners, [Some(hex)], "{mark:?} in {zoom:?}");
        }
    }
}

#[test]
fn badges_stay_inside_their_hex() {
    let (fixture, hex) = (Fixture::new(20, 20), Hex::new(5, 5));
    let ghost = Badge::Ghost(Counter::new(Side::Red, Symbol::ALL[0], 1));
    let mut badges = vec![ghost, Badge::Objective(1), Badge::Objective(99), Badge::HeldObjective];
    badges.extend([Badge::Minefield, Badge::Aircraft, Badge::Cover].map(|badge| badge(Side::Red)));
    badges.push(Badge::Fort { is_empty: true });
    badges.extend(Direction::ALL.map(Badge::Facing));
    let mut strays = Vec::new();
    for zoom in ZOOMS {
        let view = view_of(&fixture.board.map, zoom, hex);
        for &badge in &badges {
            let mut canvas = Box::new(Canvas::new());
            badge.draw(&mut canvas, &view, hex);
            let (corner, inked) = (view.bounds(hex), pixels(MAP).filter(|&p| at(&canvas, p) != 0));
            let outside = inked.filter(|&(x, y)| view.hex_at(x, y) != Some(hex));
            strays.extend(outside.map(|(x, y)| (zoom, badge, x - corner.x, y - corner.y)));
        }
    }
    assert_eq!(strays, []);
}

#[test]
fn the_part_of_a_hex_and_its_counter_that_the_frame_leaves_is_as_in_the_whole() {
    let (x, y) = (40, 40);
    let area = Rect::new(x, y, terrain::TILE_WIDTH, terrain::TILE_HEIGHT);
    let cuts = [(18, 0), (-18, 0), (0, 9), (0, -9), (18, 9), (-18, -9), (7, 0), (0, 4), (30, 0)];
    let mut canvases = [Box::new(Canvas::new()), Box::new(Canvas::new())];
    for (terrain, roads) in Terrain::ALL.into_iter().flat_map(|it| (0..64).map(move |n| (it, n))) {
        for (across, down) in cuts {
            let clip = area.moved(across, down);
            for (canvas, clip) in canvases.iter_mut().zip([Rect::SCREEN, clip]) {
                canvas.set_clip(Rect::SCREEN);
                canvas.fill(area, 0);
                canvas.set_clip(clip);
                Tile::new(terrain, Roads(roads), None).draw(canvas, x, y, Mark::FOG);
                if terrain == Terrain::Woods {
                    Counter::new(Side::Red, Symbol::ALL[0], 5).draw(canvas, x + 4, y + 2);
                }
            }
            for pixel @ (x, y) in pixels(area) {
                let expected = if clip.contains(x, y) { at(&canvases[0], pixel) } else { 0 };
                assert_eq!(at(&canvases[1], pixel), expected, "{terrain:?} {roads} {clip:?}");
            }
        }
    }
}

#[test]
fn a_border_runs_between_countries_but_not_along_the_edge_of_the_map() {
    let mut fixture = Fixture::new(20, 20);
    let map = &mut fixture.board.map;
    for (col, row, country) in [(0, 0, 0), (0, 1, 0), (4, 4, 1), (4, 3, 2), (5, 4, 1)] {
        map.set_country(Hex::new(col, row), Some(country));
    }
    let borders = |col, row| {
        let sides = map.border_sides(map.cell(Hex::new(col, row)));
        let names = (0..6).filter(|side| sides >> side & 1 != 0);
        names.map(|side| Direction::NAMES[side]).collect::<Vec<_>>()
    };
    assert_eq!(borders(0, 0), ["se"]);
    assert_eq!(borders(4, 4), ["n", "ne", "s", "sw", "nw"]);
}

#[test]
fn repainting_what_changed_gives_the_picture_that_repainting_all_would() {
    let (mut fixture, mut random) = (Fixture::new(50, 40), Random(3));
    let (mut map, mut canvas) = (MapView::new(), Box::new(Canvas::new()));
    let mut monitor = Monitor::new();
    for step in 0..1500 {
        let mut near =
            |middle: i16, size: i16| (middle + random.below(17) as i16 - 8).clamp(0, size - 1);
        let centre = map.view.centre();
        let hex = Hex::new(near(centre.col, 50), near(centre.row, 40));
        let mark = Mark::from_bits_retain(1 << random.below(8));
        match random.below(15) {
            0 => map.view.scroll(random.below(5) as i16 - 2, random.below(5) as i16 - 2),
            1 => map.view.centre_on(hex),
            2 if step % 5 == 0 => map.view.toggle_zoom(hex),
            2 | 3 => fixture.marks.add(fixture.board.map.cell(hex), mark),
            4 => fixture.marks.clear(mark),
            5 => fixture.board.map.set_terrain(hex, Terrain::ALL[random.below(6) as usize]),
            6 => fixture.board.map.set_roads(hex, Roads::NONE.with(Direction::ALL[step % 6])),
            7 => map.draw_label(&mut canvas, hex, "12 1/3", colour::WHITE),
            8 => map.draw_explosion(&mut canvas, hex, step as u8 % EXPLOSION_FRAMES),
            9 => map.draw_shot(&mut canvas, centre, hex, step as u8 % SHOT_FRAMES),
            10 | 11 => fixture.marks.add(fixture.board.map.cell(hex), Mark::PATH),
            12 => fixture.marks.clear(Mark::PATH),
            _ => fixture.cursor = Some(hex),
        }
        fixture.update(&mut map, &mut canvas);
        assert!(canvas.frame() == fixture.painted_afresh(map.view).frame(), "step {step}");
        canvas.present(&mut monitor);
        assert!(monitor.pixels == canvas.frame(), "a change was not copied at step {step}");
    }
}

#[test]
fn the_minimap_keeps_to_its_frame_and_reaches_every_corner() {
    for (width, height) in [(4, 4), (13, 10), (64, 64), (128, 4), (4, 128), (128, 64), (64, 128)] {
        let (fixture, mut minimap) = (Fixture::new(width, height), Minimap::new());
        let (map, mut canvas) = (&fixture.board.map, Box::new(Canvas::new()));
        minimap.rebuild(map);
        minimap.draw(&mut canvas, &fixture.board, &view_of(map, Zoom::Normal, map.centre()));
        for (x, y) in pixels(Rect::SCREEN) {
            assert_eq!(at(&canvas, (x, y)) != 0, MINIMAP.contains(x, y));
            assert!(map.contains(minimap.hex_at(x, y)));
        }
        let last = Hex::new(map.width() - 1, map.height() - 1);
        let (mut other, mut afresh) = (Minimap::new(), Box::new(Canvas::new()));
        other.rebuild(map);
        for view in ZOOMS
            .into_iter()
            .flat_map(|zoom| [last, Hex::new(0, 0)].map(|hex| view_of(map, zoom, hex)))
        {
            minimap.move_outline(&mut canvas, &view);
            other.draw(&mut afresh, &fixture.board, &view);
            assert!(canvas.frame() == afresh.frame(), "{view:?}");
        }
        assert_eq!(minimap.hex_at(MINIMAP.x, MINIMAP.y), Hex::new(0, 0));
        assert!(view_of(map, Zoom::Normal, minimap.hex_at(319, 199)).shows(last));
    }
}
