//! The compiled program as pieces, each a function or a constant, that refer to each other.

use std::collections::HashMap;
use std::mem;

use object::elf::{SHF_MERGE, SHF_STRINGS};
use object::read::elf::{ElfFile32, ElfSection32, SectionHeader};
use object::{
    Endianness, Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget,
    SectionIndex, SectionKind, SymbolKind, SymbolSection,
};

use crate::Result;

/// The smallest thing that can be placed by itself.
#[derive(Clone, Debug)]
pub struct Piece {
    pub section: String,
    pub kind: SectionKind,
    pub align: u64,
    pub size: u64,
    /// Empty for zeros that take no room in a file.
    pub bytes: Vec<u8>,
    pub labels: Vec<Label>,
    pub references: Vec<Reference>,
}

/// A symbol in a piece.
#[derive(Clone, Debug)]
pub struct Label {
    pub name: String,
    pub offset: u64,
    pub size: u64,
    pub is_global: bool,
}

/// A relocation. As always on the 386, its addend is in the piece's bytes.
#[derive(Clone, Debug)]
pub struct Reference {
    pub offset: u64,
    pub flags: RelocationFlags,
    pub target: Target,
}

#[derive(Clone, Debug)]
pub enum Target {
    /// The index of a piece, and an offset in it.
    Piece(usize, u64),
    /// A symbol that the linker script defines.
    Script(String),
}

impl Piece {
    /// The path of the function or constant, or else the name of its section.
    pub fn name(&self) -> String {
        let name = self.labels.first().map_or(&self.section, |label| &label.name);
        format!("{:#}", rustc_demangle::demangle(name))
    }

    /// The indexes of the pieces that this one refers to.
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        self.references.iter().filter_map(|reference| match reference.target {
            Target::Piece(index, _) => Some(index),
            Target::Script(_) => None,
        })
    }
}

/// Reads an object file that was compiled with a section for each function and constant.
pub fn read(bytes: &[u8]) -> Result<Vec<Piece>> {
    let file = ElfFile32::<Endianness>::parse(bytes)?;
    let mut pieces = Vec::new();
    // For each section, the index of its first piece and where each of its pieces starts.
    let mut starts = HashMap::<SectionIndex, (usize, Vec<u64>)>::new();
    for section in file.sections().filter(is_loaded) {
        let (data, ends) = (section.data()?, piece_ends(&section)?);
        let begins: Vec<u64> = [0].into_iter().chain(ends.clone()).take(ends.len()).collect();
        starts.insert(section.index(), (pieces.len(), begins.clone()));
        for (begin, end) in begins.into_iter().zip(ends) {
            pieces.push(Piece {
                section: section.name()?.into(),
                kind: match section.kind() {
                    SectionKind::ReadOnlyString => SectionKind::ReadOnlyData,
                    kind => kind,
                },
                align: section.align().max(1),
                size: end - begin,
                bytes: data.get(begin as usize..end as usize).unwrap_or_default().into(),
                labels: Vec::new(),
                references: Vec::new(),
            });
        }
    }
    let place = |section: SectionIndex, offset: u64| {
        let (first, begins) = starts.get(&section)?;
        let index = begins.partition_point(|&begin| begin <= offset) - 1;
        Some((first + index, offset - begins[index]))
    };

    for symbol in file.symbols().filter(|symbol| symbol.kind() != SymbolKind::Section) {
        if let Some((piece, offset)) =
            symbol.section_index().and_then(|at| place(at, symbol.address()))
        {
            let (name, size, is_global) =
                (symbol.name()?.into(), symbol.size(), symbol.is_global());
            pieces[piece].labels.push(Label { name, offset, size, is_global });
        }
    }
    for section in file.sections().filter(is_loaded) {
        for (offset, relocation) in section.relocations() {
            let RelocationTarget::Symbol(symbol) = relocation.target() else { continue };
            let symbol = file.symbol_by_index(symbol)?;
            let (piece, offset) = place(section.index(), offset).ok_or("a lost section")?;
            let target = match symbol.section() {
                SymbolSection::Section(index) => {
                    let mut address = symbol.address();
                    if symbol.kind() == SymbolKind::Section && starts[&index].1.len() > 1 {
                        // In a pool, the addend says which constant is meant.
                        let bytes = pieces[piece].bytes[offset as usize..].first_chunk_mut();
                        address = u32::from_le_bytes(mem::take(bytes.ok_or("no addend")?)).into();
                    }
                    let (piece, offset) = place(index, address).ok_or("a lost section")?;
                    Target::Piece(piece, offset)
                }
                _ => Target::Script(symbol.name()?.into()),
            };
            pieces[piece].references.push(Reference { offset, flags: relocation.flags(), target });
        }
    }
    Ok(pieces)
}

fn is_loaded(section: &ElfSection32) -> bool {
    use SectionKind::{Data, ReadOnlyData, ReadOnlyString, Text, UninitializedData};
    matches!(section.kind(), Text | ReadOnlyData | ReadOnlyString | Data | UninitializedData)
        && section.name().is_ok_and(|name| !name.starts_with(".eh_frame"))
}

/// The compiler pools strings and small constants, whatever it is asked. This takes them apart.
fn piece_ends(section: &ElfSection32) -> Result<Vec<u64>> {
    let (header, endian) = (section.elf_section_header(), Endianness::Little);
    let (flags, entry) = (header.sh_flags(endian), u64::from(header.sh_entsize(endian)));
    Ok(if flags & SHF_MERGE == 0 {
        vec![section.size()]
    } else if flags & SHF_STRINGS == 0 {
        (1..=section.size() / entry).map(|count| count * entry).collect()
    } else {
        let letters = (1..).zip(section.data()?.chunks(entry as usize));
        let ends = letters.filter(|(_, letter)| letter.iter().all(|&byte| byte == 0));
        ends.map(|(count, _)| count * entry).collect()
    })
}
