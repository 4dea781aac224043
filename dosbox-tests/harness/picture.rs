//! Screenshots.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;

use board_warfare::internals::media::gfx::PALETTE;
use board_warfare::internals::media::gfx::icon::POINTER;
use board_warfare::platform::{HEIGHT, WIDTH};

pub type Rgb = [u8; 3];

/// The 320x200 screen.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    pixels: Vec<Rgb>,
}

impl Picture {
    /// Reads Xvfb's frame buffer, an XWD file in which mode 13h shows at twice its size.
    /// Text, a blank screen and a half-drawn window give `None`.
    pub(super) fn from_frame_buffer(path: &Path) -> Option<Self> {
        let file = fs::read(path).ok()?;
        let field = |index| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let (header_size, row_size, colour_map_entries) = (field(0), field(12), field(19));
        let rows = &file[header_size + 12 * colour_map_entries..];
        let dot =
            |x: usize, y: usize| [2, 1, 0].map(|channel| rows[y * row_size + 4 * x + channel]);
        Self::halved(dot)
    }

    /// Reads QEMU's screen dump, a PPM file, in the same way.
    pub(super) fn from_screen_dump(path: &Path) -> Option<Self> {
        let file = fs::read(path).ok()?;
        let (dots, _) = file.strip_prefix(b"P6\n640 400\n255\n")?.as_chunks();
        let dots: &[Rgb; 4 * WIDTH * HEIGHT] = dots.try_into().ok()?;
        Self::halved(|x, y| dots[y * 2 * WIDTH + x])
    }

    fn halved(dot: impl Fn(usize, usize) -> Rgb) -> Option<Self> {
        let pixel = |index| {
            let (x, y) = (index % WIDTH * 2, index / WIDTH * 2);
            (dot(x, y) == dot(x + 1, y + 1)).then(|| dot(x, y))
        };
        let pixels = (0..WIDTH * HEIGHT).map(pixel).collect::<Option<Vec<_>>>()?;
        pixels.iter().any(|&pixel| pixel != pixels[0]).then_some(Self { width: WIDTH, pixels })
    }

    pub fn pixel(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width + x]
    }

    /// Where the pointer's tip is, if all of the pointer shows.
    pub(super) fn pointer(&self) -> Option<(i16, i16)> {
        let (width, height) = (POINTER.width() as usize, POINTER.height() as usize);
        let shows_at = |&(x, y): &(usize, usize)| {
            POINTER.pixels().iter().enumerate().all(|(index, &ink)| {
                let seen = self.pixel(x + index % width, y + index / width);
                ink == 0 || seen.map(|level| level >> 2) == PALETTE[usize::from(ink)]
            })
        };
        let mut places = (0..HEIGHT - height).flat_map(|y| (0..WIDTH - width).map(move |x| (x, y)));
        places.find(shows_at).map(|(x, y)| (x as i16, y as i16))
    }

    /// How many different colours it holds.
    pub fn colours(&self) -> usize {
        self.pixels.iter().collect::<HashSet<_>>().len()
    }

    /// Writes a PNG, enlarged to the shape that a monitor gives it: 960x720 for a whole screen.
    pub fn save(&self, path: impl AsRef<Path>) {
        let (width, height) = (self.width * 3, self.pixels.len() / self.width * 18 / 5);
        let enlarged: Vec<u8> = (0..width * height)
            .flat_map(|index| self.pixel(index % width / 3, index / width * 5 / 18))
            .collect();
        let mut encoder =
            png::Encoder::new(File::create(path).unwrap(), width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Best);
        encoder.set_filter(png::FilterType::NoFilter);
        encoder.write_header().unwrap().write_image_data(&enlarged).unwrap();
    }
}
