//! Draws the editor, repainting only the parts that have changed.

use super::tools::{Kit, Tool};
use super::{EditorScreen, Pen, panel};
use crate::base::text::{Text, text};
use crate::media::gfx::colour::{TEXT, TEXT_DIM};
use crate::media::gfx::{BODY, Canvas, Rect, Style};
use crate::platform::storage::stem_length;
use crate::ui::PROMPT;
use crate::ui::shell::{Backdrop, Flow, Shell};
use crate::wargame::board::Terrain;
use crate::wargame::screens::help;
use crate::wargame::screens::paint::{Badge, MAP, Mark, Scene, Viewport, draw_borders};

/// What the panel and the minimap on the screen were drawn from.
pub type Shown = (Kit, Viewport);

impl EditorScreen<'_> {
    pub fn refresh(&mut self, canvas: &mut Canvas) {
        let shown = self.shown.take();
        let is_changed = core::mem::take(&mut self.draft.is_changed);
        let map = &self.draft.board.map;
        let has_overlays = !map.countries.is_empty()
            || matches!(
                self.kit.tool,
                Tool::Objective(_) | Tool::Fort | Tool::RemoveUnit | Tool::Unit
            );
        // A hex's picture takes no account of borders and badges.
        if shown.is_none() || is_changed && (has_overlays || self.pen == Pen::Up) {
            self.view.invalidate(MAP);
        }
        self.draw_map(canvas);
        if is_changed {
            self.minimap.rebuild(&self.draft.board.map);
        }
        if is_changed || shown.is_none() {
            self.minimap.draw(canvas, self.draft.board, &self.view.view);
        } else if shown.is_some_and(|(_, view)| view != self.view.view) {
            self.minimap.move_outline(canvas, &self.view.view);
        }
        if shown.is_none_or(|(kit, _)| kit != self.kit) {
            panel::draw(canvas, &self.kit, self.draft.rules);
        }
        self.draw_prompt(canvas);
        self.shown = Some((self.kit, self.view.view));
    }

    fn draw_map(&mut self, canvas: &mut Canvas) {
        let board = &*self.draft.board;
        self.marks.clear(Mark::all());
        let mut mark = |hex, mark| {
            if board.map.contains(hex) {
                self.marks.add(board.map.cell(hex), mark);
            }
        };
        if self.kit.radius() > 0 {
            self.cursor.spiral(self.kit.radius()).for_each(|hex| mark(hex, Mark::REACH));
        }
        if self.pen == Pen::Keys {
            mark(self.cursor, Mark::SELECTED);
        } else if let Some(end) = self.road_end.filter(|_| self.kit.tool == Tool::Road) {
            mark(end, Mark::LIT);
        }
        let (rules, cursor) = (self.draft.rules, Some(self.cursor));
        let repainted = self
            .view
            .update(canvas, &Scene { board, rules, marks: self.marks, cursor, has_arrows: false });
        let (clip, view) = (canvas.set_clip(repainted.intersection(MAP)), &self.view.view);
        draw_borders(canvas, self.view, &board.map);
        for &(hex, value) in
            board.map.objectives.iter().filter(|(hex, _)| board.map.terrain(*hex) == Terrain::City)
        {
            Badge::Objective(value).draw(canvas, view, hex);
        }
        for &hex in board.map.forts.iter().filter(|&&hex| board.map.terrain(hex) == Terrain::City) {
            Badge::Fort { is_empty: board.unit_at(hex).is_none() }.draw(canvas, view, hex);
        }
        self.draft
            .based_wings()
            .for_each(|(hex, wing)| Badge::Aircraft(wing.side).draw(canvas, view, hex));
        canvas.set_clip(clip);
    }

    fn draw_prompt(&self, canvas: &mut Canvas) {
        let hint = match self.pen {
            _ if !self.notice.is_empty() => self.notice.clone(),
            Pen::Keys => text!("The cursor draws. \tSpace\t lifts the pen."),
            _ => self.kit.hint(self.draft.rules),
        };
        let stem = &self.origin.map[..stem_length(&self.origin.map)];
        let stem = stem.rsplit(|byte| b"/\\:".contains(byte)).next().unwrap_or_default();
        let name = if stem.is_empty() { b"new map" } else { &stem[..stem.len().min(8)] };
        let star = if self.is_unsaved() { "*" } else { "" };
        let place = text!("{}{star}  {}", Text::from_bytes(name), self.cursor);
        let line = PROMPT.inset(3, 1);
        canvas.panel(PROMPT);
        canvas.text_in(line, &place, Style::new(TEXT_DIM).right());
        canvas.text_in(Rect { width: line.width - BODY.width(&place) - 4, ..line }, &hint, TEXT);
    }
}

impl Backdrop for EditorScreen<'_> {
    fn paint(&mut self, canvas: &mut Canvas) {
        self.shown = None;
        self.refresh(canvas);
        // A dialog is about to cover it, and to take the release of any button that is down.
        (self.shown, self.pen) = (None, Pen::Up);
    }

    fn help(&mut self, shell: &mut Shell) -> Flow {
        help::editor(shell)
    }
}

/// Behind a message that comes before there is a map to show.
pub struct Bare;

impl Backdrop for Bare {
    fn paint(&mut self, canvas: &mut Canvas) {
        canvas.panel(Rect::SCREEN);
    }

    fn help(&mut self, shell: &mut Shell) -> Flow {
        help::editor(shell)
    }
}
