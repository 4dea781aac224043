//! Where the memory goes: code and constants by top-level module, then the rest.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use iced_x86::{Decoder, DecoderOptions, Instruction, OpKind};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::{Result, section};

/// What a PC with 2 MB can spare in extended memory.
const BUDGET: u64 = 768 * 1024;

#[derive(Default)]
struct Share {
    code: u64,
    constants: u64,
}

pub struct MemoryMap {
    modules: BTreeMap<String, Share>,
    stack: u64,
    /// Everything that the game writes to.
    arenas: u64,
    image: u64,
    loader: u64,
}

impl MemoryMap {
    pub fn of(elf: &object::File) -> Result<Self> {
        let (code, constants) = (section(elf, ".text")?, span(&section(elf, ".rodata")?));
        let mut modules = BTreeMap::<String, Share>::new();
        // Most constants have no name. Each counts for code that refers to it, up to the next.
        let mut constant_starts = BTreeMap::new();
        for symbol in elf.symbols().filter(|symbol| symbol.size() > 0) {
            let module = module_of(&format!("{:#}", rustc_demangle::demangle(symbol.name()?)));
            if symbol.kind() == SymbolKind::Text {
                modules.entry(module.clone()).or_default().code += symbol.size();
                let bytes = code.data_range(symbol.address(), symbol.size())?.unwrap_or_default();
                for instruction in Decoder::new(32, bytes, DecoderOptions::NONE) {
                    for address in addresses(&instruction).filter(|at| constants.contains(at)) {
                        constant_starts.entry(address).or_insert_with(|| module.clone());
                    }
                }
            } else if constants.contains(&symbol.address()) {
                constant_starts.insert(symbol.address(), module);
            }
        }
        let mut end = constants.end;
        for (start, module) in constant_starts.into_iter().rev() {
            modules.entry(module).or_default().constants += end - start;
            end = start;
        }

        let image = span(&section(elf, ".bss")?).end;
        let loader = span(&section(elf, ".loader.bss")?).end;
        Ok(Self { modules, stack: code.address(), arenas: image - constants.end, image, loader })
    }

    pub fn check_budget(&self) -> Result<()> {
        match self.image.saturating_sub(BUDGET) {
            0 => Ok(()),
            excess => Err(format!("the image is {excess} bytes over its budget").into()),
        }
    }
}

impl fmt::Display for MemoryMap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kb = |bytes: u64| format!("{:.1}", bytes as f64 / 1024.0);
        writeln!(out, "{:<12}{:>8}{:>11}{:>8}", "memory, KB", "code", "constants", "all")?;
        for (module, Share { code, constants }) in &self.modules {
            let (all, code, constants) = (kb(code + constants), kb(*code), kb(*constants));
            writeln!(out, "{module:<12}{code:>8}{constants:>11}{all:>8}")?;
        }
        for (name, bytes, remark) in [
            ("arenas", self.arenas, String::new()),
            ("stack", self.stack, String::new()),
            ("image", self.image, format!("  extended memory; the budget is {}", BUDGET / 1024)),
            ("loader", self.loader, "  conventional memory".into()),
            ("total", self.image + self.loader, String::new()),
        ] {
            writeln!(out, "{name:<12}{:>27}{remark}", kb(bytes))?;
        }
        Ok(())
    }
}

fn span(section: &object::Section) -> Range<u64> {
    section.address()..section.address() + section.size()
}

/// The operands that might be addresses.
fn addresses(instruction: &Instruction) -> impl Iterator<Item = u64> {
    instruction.op_kinds().filter_map(|kind| match kind {
        OpKind::Memory => Some(instruction.memory_displacement32().into()),
        OpKind::Immediate32 => Some(instruction.immediate32().into()),
        _ => None,
    })
}

/// The first of the game's modules that a symbol mentions, even as a generic argument.
fn module_of(symbol: &str) -> String {
    if symbol.trim_start_matches('<').starts_with("bw_dos::") {
        return "dos".into();
    }
    let path = symbol.split_once("board_warfare::").map_or("libraries", |(_, path)| path);
    path.split("::").next().unwrap_or(path).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_count_for_their_top_level_module() {
        for (symbol, module) in [
            ("board_warfare::board::path::search", "board"),
            ("<board_warfare::game::Refusal as core::fmt::Display>::fmt", "game"),
            ("<bw_dos::pc::Pc as board_warfare::platform::Screen>::poll", "dos"),
            ("core::fmt::write", "libraries"),
        ] {
            assert_eq!(module_of(symbol), module);
        }
    }

    #[test]
    fn the_budget_holds_to_the_byte() {
        let map =
            |image| MemoryMap { modules: BTreeMap::new(), stack: 0, arenas: 0, image, loader: 0 };
        assert!(map(786_432).check_budget().is_ok());
        assert!(map(786_433).check_budget().is_err());
    }
}
